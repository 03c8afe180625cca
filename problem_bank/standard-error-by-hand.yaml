title: Nitrogen and wheat yield
topics: [inference, residuals, standard error]
level: advanced
text: >
  In an experiment, {{ n }} plots of wheat get randomly assigned amounts of nitrogen. Take the conditions
  for inference as met.
source: Simulated data
x: {name: amount of nitrogen, also: [fertilizer], unit: pounds per acre, range: [20, 120], step: 5}
y: {name: yield, also: [harvest, crop], unit: bushels per acre, range: [35, 80], decimals: 0}
generate: {n: [6, 7], r: [0.80, 0.95]}
given: [table, equation]
round: 4
parts:
  - {ask: sse, round: 2}
  - {ask: residual-sd, round: 3}
  - {ask: sd-x, round: 3}
  - ask: slope-se
  - {ask: t, round: 2}
  - ask: interpret-s
