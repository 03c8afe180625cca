title: Kettles
x: {name: volume, unit: litres, range: [1, 9], decimals: 1}
y: {name: time, unit: seconds, range: [60, 400], decimals: 0}
generate: {n: 6, r: [0.9, 0.99]}
round: 3
parts:
  - slope
  - {ask: r, points: 2}
  - ask: number
    name: double
    text: Find twice the slope.
    formula: 2 * slope
    mistakes: [{name: halved, formula: slope / 2, feedback: You halved it.}]
  - {ask: choice, text: Which is the response variable, correct: time, wrong: [volume, neither]}
