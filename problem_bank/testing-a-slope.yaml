title: Testing a slope
topics: [inference, software output, significance]
level: advanced
text: >
  In a hypothetical random sample of {{ n }} adults, resting pulse is regressed on weekly exercise. Take
  the conditions for inference as met. Two entries of the output are hidden.
x: {name: weekly exercise, unit: hours, range: [0, 10], decimals: 1}
y: {name: resting pulse, unit: beats per minute, range: [54, 88], decimals: 0}
generate: {n: [14, 22], r: [-0.66, -0.2], significant: either}
given: [output]
parts:
  - ask: choice
    text: What is the null hypothesis of the test of the slope?
    correct: The slope of the population's line is 0.
    wrong:
      - {text: The slope of this sample's line is 0., feedback: "The sample's slope is known: hypotheses are about the population."}
      - {text: The slope of the population's line is not 0., feedback: That is the alternative hypothesis.}
      - {text: The intercept of the population's line is 0., feedback: The intercept does not say whether y changes with x.}
    solution: A population slope of 0 means that there is no linear relationship.
  - {ask: t, round: 2}
  - ask: p-value
  - ask: slope-test
