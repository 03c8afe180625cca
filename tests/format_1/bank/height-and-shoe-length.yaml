title: Height and shoe length
topics: [interpretation, intercept, summary statistics, point of means]
level: standard
text: A simulation gives the heights and the shoe lengths of {{ n }} adults, summarized below.
x: {name: height, unit: inches, range: [60, 76], decimals: 1}
y: {name: shoe length, unit: centimeters, range: [22, 32], decimals: 1}
generate: {n: [30, 50], r: [0.72, 0.88]}
given: [summary]
parts:
  - ask: slope
  - ask: slope-meaning
  - ask: intercept
  - ask: intercept-sense
  - ask: choice
    text: Which point lies on every least-squares line?
    correct: The point whose coordinates are the two means.
    wrong:
      - {text: The point whose coordinates are the two medians., feedback: "The line is built from means, not medians."}
      - {text: The point whose coordinates are both zero., feedback: The line passes through the origin only if its intercept is 0.}
      - {text: The observed point with the smallest $x$., feedback: The line need not pass through any observed point.}
    solution: The intercept is chosen so that the line predicts $\bar{y}$ at $\bar{x}$.
