title: Exercise and resting pulse
topics: [inference, software output, significance]
level: advanced
text: >
  A clinic asks a random sample of {{ n }} adults about their weekly exercise, and uses it to predict
  resting pulse. Take the conditions for inference as met. Two entries of the output are hidden.
source: Simulated data
x: {name: weekly exercise, also: [working out, activity], unit: hours, range: [0, 10], decimals: 1}
y: {name: resting pulse, also: [heart rate], unit: beats per minute, range: [54, 88], decimals: 0}
generate: {n: [14, 22], r: [-0.66, -0.2], significant: either}
given: [output]
parts:
  - ask: hypotheses
  - {ask: t, round: 2}
  - {ask: p-value, avoid_tiny: true, text: Find the $p$-value for your test.}
  - {ask: slope-test, text: 'What does your test show, at $\alpha = {{ alpha }}$?'}
  - ask: choice
    text: The $p$-value is the probability of what?
    correct: Getting a $t$ at least this far from 0, if the population's slope is 0.
    wrong:
      - {text: "Having a population slope of 0, given a $t$ that is this far from 0.", feedback: "The p-value assumes a slope of 0: it is not the probability of one."}
      - {text: "Getting a $t$ at least this far from 0, if the population's slope is not 0.", feedback: The p-value is worked out on the assumption that the slope is 0.}
      - {text: "Reaching a wrong conclusion, whichever way the test is decided.", feedback: "The p-value measures how surprising the data would be with a slope of 0."}
    solution: A $p$-value says how often chance alone would give a result at least this extreme.
