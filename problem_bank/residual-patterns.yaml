title: Curing time and strength of glue
topics: [residual plots, linearity, residuals]
level: standard
text: >
  An engineer tests {{ n }} batches of glue, and fits a line to predict the strength of a joint from its
  curing time. The residuals are plotted below.
source: Simulated data
x: {name: curing time, also: [drying time, setting time], unit: minutes, range: [10, 90], decimals: 0}
y: {name: strength, also: [force], unit: newtons, range: [120, 480], decimals: 0}
generate: {n: [20, 24], r: [0.86, 0.94], shape: [straight, curved, fan, outlier], bend: down}
given: [equation, residuals]
round: 2
variables:
  gap: [11, 13, 14, 16, 17, 19]
parts:
  - ask: residual-plot
  - ask: number
    name: strength
    at: inside
    text: >
      A further batch is cured for {{ at }} minutes, and its residual from this line is −{{ gap }} newtons.
      What is its observed strength?
    formula: prediction - gap
    unit: newtons
    round: 1
    mistakes:
      - {formula: prediction + gap, feedback: A negative residual means that the observed value is below the predicted one.}
      - {formula: prediction, feedback: "That is the predicted strength: add the residual to it."}
  - ask: choice
    text: What does a point on the zero line of a residual plot stand for?
    correct: A batch whose strength equals its predicted strength.
    wrong:
      - {text: A batch whose strength equals the mean strength., feedback: "A residual is measured from the fitted line, not from the mean."}
      - {text: A batch whose joint has no strength whatever., feedback: "The plot shows observed minus predicted strength, not the strength itself."}
      - {text: A batch whose curing time has no effect on it., feedback: A residual of zero says only that the prediction was exact.}
    solution: A residual is observed minus predicted, so it is zero when the two agree.
