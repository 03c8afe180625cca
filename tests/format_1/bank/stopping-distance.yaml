title: A strong correlation, but is it a line?
topics: [linearity, correlation, scatter plot]
level: standard
text: A driving simulator produces the stopping distances of a car at {{ n }} speeds.
x: {name: speed, unit: mph, range: [20, 70], decimals: 0}
y: {name: stopping distance, unit: feet, range: [40, 340], decimals: 0}
generate: {n: [20, 24], r: [0.94, 0.97], shape: [curved, straight], bend: up}
given: [plot, sums]
parts:
  - ask: r
  - ask: linearity
  - ask: choice
    text: Suppose that a line is fitted to points on a curve that bends upward. Where does it predict too little?
    correct: At both ends of the range of $x$.
    wrong:
      - {text: In the middle of the range of $x$., feedback: "In the middle the curve sags below the line, so the line predicts too much."}
      - {text: Only at the top of the range of $x$., feedback: The curve is above the line at the low end too.}
      - {text: All along the range of $x$., feedback: A least-squares line always has points on both sides.}
    solution: Such a curve starts above the line, dips below it and ends above it.
