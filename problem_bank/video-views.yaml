title: Views of a museum's videos
topics: [transformations, residual plots, choosing a model]
level: advanced
source: Simulated data
text: >
  A museum notes how long ago it posted each of {{ n }} videos, and how many views each has had. It fits three lines: views against days,
  log(views) against days, and log(views) against log(days). Their residual plots are shown.
x: {name: time since posting, unit: days, range: [3, 40], decimals: 0}
y: {name: number of views, unit: views, range: [300, 9000], decimals: 0}
generate: {n: [18, 22], r: [0.993, 0.998], shape: [straight, exponential, power]}
given: [plot]
parts:
  - choose-model
  - ask: choice
    text: Why is a high $r^2$ not enough to choose among the three?
    correct: Data that bends can still lie close to a line.
    wrong:
      - {text: It cannot be found once logarithms are taken., feedback: "Every least-squares line has an r², whatever its variables."}
      - {text: It is always the same for all three models., feedback: Taking logarithms changes the correlation.}
      - {text: The best model is the one in which it is lowest., feedback: A low r² means that the line explains little.}
    solution: $r^2$ measures closeness to a line, and only a residual plot shows whether what is left has a pattern.
