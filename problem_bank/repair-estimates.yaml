title: Repair estimates and final bills
topics: [residual plots, unequal spread, prediction]
level: advanced
text: An auto repair shop compares the estimate with the final bill for {{ n }} jobs.
source: Simulated data
x: {name: estimate, also: [quote], unit: dollars, range: [300, 1500], step: 10}
y: {name: final bill, also: [invoice, final cost], unit: dollars, range: [100, 2100], decimals: 0}
generate: {n: [22, 26], r: [0.90, 0.96], shape: fan, slope: [0.9, 1.15], intercept: [20, 160]}
given: [equation, residuals]
round: 2
parts:
  - {ask: prediction, at: inside, round: 0}
  - ask: residual-plot
  - ask: text
    text: >
      One customer's estimate is near {{ x_min }} dollars, and another's is near {{ x_max }} dollars. Can the line
      predict their final bills equally precisely? Explain from the residual plot.
    answer: >
      No. The residuals are close to 0 for estimates near {{ x_min }} dollars, and spread out as the estimate
      rises toward {{ x_max }} dollars. The prediction for the smaller job is likely to be closer to its final bill.
    points: 2
    rubric:
      - Says that the prediction for the smaller job is more precise
      - Points to the wider spread of the residuals at larger estimates
