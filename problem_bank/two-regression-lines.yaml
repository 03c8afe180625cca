title: Height and weight of dogs
topics: [predicting x from y, summary statistics]
level: standard
text: >
  An animal shelter measures the shoulder height and the weight of {{ n }} dogs. The results are summarized
  below.
source: Simulated data
x: {name: shoulder height, also: [how tall], unit: inches, range: [14, 28], decimals: 1}
y: {name: weight, also: [mass], unit: pounds, range: [22, 90], decimals: 0}
generate: {n: [24, 40], r: [0.68, 0.88]}
given: [summary]
parts:
  - ask: slope
  - ask: reverse-slope
  - ask: reverse-intercept
  - {ask: reverse-prediction, at: inside, round: 1}
  - ask: number
    name: product
    text: Multiply the slopes of the two lines. (The product would be 1 if they were the same line.)
    formula: slope * reverse_slope
    round: 2
    solution: The product is $r^2$, so the two lines coincide only when the correlation is perfect.
