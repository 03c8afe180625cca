title: Scores on two tests
topics: [regression to the mean, summary statistics, standard scores]
level: advanced
variables:
  z: [1.2, 1.3, 1.4, 1.5]
text: A class of {{ n }} students takes two tests. Their scores are summarized below.
source: Simulated data
x: {name: first score, also: [first test, test 1], unit: points, range: [40, 98], decimals: 0, limits: [0, 100]}
y: {name: second score, also: [second test, test 2, retest], unit: points, range: [36, 100], decimals: 0, limits: [0, 100]}
generate: {n: [40, 60], r: [0.45, 0.78]}
given: [summary]
round: 2
parts:
  - ask: number
    name: predicted_z
    text: >
      A student's first score is {{ z }} standard deviations above the mean. How many standard deviations
      above the mean is the predicted second score?
    formula: r * z
    mistakes:
      - {formula: z, feedback: That would need a perfect correlation. Multiply by r.}
      - {formula: r^2 * z, feedback: "In standard units the slope is r, not r²."}
  - ask: number
    name: predicted_score
    text: What is that predicted second score, in points?
    formula: mean_y + predicted_z * sd_y
    unit: points
    round: 1
    mistakes:
      - {formula: mean_y + z * sd_y, feedback: "Use the predicted standard score, not the first test's."}
  - ask: choice
    text: >
      The lowest scorers on the first test get a tutor, and rank higher on the second. Does that show that
      tutoring works?
    correct: "No: the lowest scorers tend to rank higher next time even without help."
    wrong:
      - {text: "Yes: without help, their expected ranks would have stayed the same.", feedback: "Unless r is 1, extreme scorers are expected to be less extreme next time."}
      - {text: "Yes: the tutoring came first, and the improvement came after it.", feedback: Only a comparison with similar untutored students could show that.}
      - {text: "No: a positive correlation means that no student's rank can change.", feedback: Ranks can change whenever the correlation is not perfect.}
    solution: Some low scores were partly bad luck, which is not expected to repeat. A control group is needed.
