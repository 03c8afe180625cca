title: House prices in a small town
topics: [outliers, influence, slope]
level: advanced
text: >
  A real estate agent lists the floor area and the price of {{ n }} houses for sale in a small town. One is
  far larger than the others.
source: Simulated data
x: {name: floor area, also: [size, floor space], unit: square meters, range: [70, 340], decimals: 0}
y: {name: price, also: [cost, value], unit: thousand dollars, range: [140, 620], decimals: 0}
generate: {n: [8, 9], r: [0.86, 0.97], shape: influential}
given: [table, plot]
parts:
  - ask: outlier-slope
  - ask: slope
  - ask: slope-without-outlier
  - ask: choice
    text: The large house's figures turn out to be correct. What is the best way to report the analysis?
    correct: Give the line with and without it, and say why they differ.
    wrong:
      - {text: "Give only the line without it, since outliers are errors.", feedback: An unusual point is not wrong merely for being unusual.}
      - {text: Give only the line whose correlation is the stronger., feedback: Choosing data to strengthen r misleads the reader.}
      - {text: Move its price onto the line of the others and fit again., feedback: Correct data must not be altered to fit a model.}
    solution: Readers need to know when a conclusion rests on a single point.
