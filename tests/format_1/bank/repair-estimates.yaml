title: Are all predictions equally reliable?
topics: [residual plots, unequal spread, prediction]
level: advanced
text: A fictional repair shop compares the estimate with the final bill for {{ n }} jobs.
x: {name: estimate, unit: dollars, range: [300, 1500], step: 10}
y: {name: final bill, unit: dollars, range: [100, 2100], decimals: 0}
generate: {n: [22, 26], r: [0.90, 0.96], shape: [fan, straight], slope: [0.9, 1.15], intercept: [20, 160]}
given: [equation, residuals]
round: 2
parts:
  - {ask: prediction, at: inside, round: 0}
  - ask: residual-plot
  - ask: text
    text: Would you trust a prediction for a large job as much as one for a small job? Explain from the plot.
    answer: >
      Compare the spread of the residuals at the two ends. If it widens to the right, predictions for large
      jobs are less precise. If it is even, they are about equally precise.
    points: 2
