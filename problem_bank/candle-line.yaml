title: Burning candles
topics: [scatter plot, reading a graph, residuals]
level: basic
text: >
  A candle maker burns {{ n }} candles of one kind, each for a different time, and measures their heights.
  The plot shows the results with the least-squares line.
source: Simulated data
x: {name: burning time, also: [time lit], unit: minutes, range: [10, 240], step: 5}
y: {name: height, also: [length], unit: millimeters, range: [40, 230], decimals: 0}
generate: {n: [10, 14], r: [-0.99, -0.96]}
given: [line]
parts:
  - ask: direction
  - {ask: estimate, at: inside}
  - ask: choice
    text: What does a point above the line stand for?
    correct: A candle that is taller than the line predicts for its burning time.
    wrong:
      - {text: A candle that is shorter than the line predicts for its burning time., feedback: "The line shows the predicted height, and the point is higher than that."}
      - {text: A candle that is taller than the mean height of all the candles., feedback: "The line's height changes with time: it is not the overall mean."}
      - {text: A candle whose height or burning time was recorded wrongly., feedback: Correct measurements scatter on both sides of a line.}
    solution: The point is at the observed height, and the line is at the predicted height.
