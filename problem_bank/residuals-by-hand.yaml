title: Learning to juggle
topics: [residuals, least squares, by hand]
level: basic
text: >
  A juggling coach records how many weeks each of {{ n }} beginners has practiced, and each one's longest
  run of catches.
source: Simulated data
x: {name: time in training, also: [practice], unit: weeks, range: [1, 10], decimals: 0}
y: {name: longest run, also: [streak, juggling], unit: catches, range: [4, 32], decimals: 0}
generate: {n: 5, r: [0.80, 0.95]}
given: [table, equation]
round: 2
parts:
  - {ask: residual, at: inside}
  - {ask: residual-meaning, at: inside}
  - ask: sse
  - ask: choice
    text: Apart from rounding, what do the residuals of a least-squares line add up to?
    correct: Zero, however well or badly the line fits.
    wrong:
      - {text: "Zero, but only if every point is on the line.", feedback: "That holds for the squared residuals. The residuals themselves always cancel."}
      - {text: A positive number whenever the line rises., feedback: The residuals above and below the line cancel whatever its slope.}
      - {text: A number that grows as the fit gets worse., feedback: "That holds for the squared residuals. The residuals themselves always cancel."}
    solution: The line passes through $(\bar{x}, \bar{y})$, so the positive and negative residuals cancel.
