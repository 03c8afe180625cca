title: What goes into the rent
topics: [several predictors, indicator variable, software output, adjusted r-squared]
level: advanced
source: Simulated data
text: A rental agent regresses the monthly rent on three features of {{ n }} apartments.
y: {name: rent, unit: dollars}
predictors:
  - {name: floor area, unit: square meters, range: [30, 110], coefficient: [8, 13]}
  - {name: distance to downtown, unit: miles, range: [0.5, 12.0], coefficient: [-48, -28]}
  - {name: parking, levels: [an apartment without parking, an apartment with parking], coefficient: [110, 190]}
generate: {n: [24, 40], r: [0.88, 0.95], intercept: [500, 750]}
software: excel
round: 2
parts:
  - multiple-equation
  - multiple-prediction
  - {ask: coefficient-meaning, predictor: 2}
  - {ask: coefficient-meaning, predictor: 3}
  - {ask: adjusted-r-squared, round: 3}
