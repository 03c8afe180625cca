title: Commuting time and quiz scores
topics: [significance, r-squared, weak correlation]
level: standard
text: >
  An instructor asks {{ n }} students how long they take to get to campus, and records their scores on a
  quiz.
source: Simulated data
x: {name: commuting time, also: [commute, travel time], unit: minutes, range: [5, 55], decimals: 0}
y: {name: quiz score, also: [grade, mark], unit: points, range: [55, 98], decimals: 0, limits: [0, 100]}
generate: {n: [8, 10], r: [-0.5, -0.15], significant: false}
given: [table, plot]
parts:
  - ask: r
  - ask: significance
  - ask: r-squared
  - ask: choice
    text: A calculator returns a least-squares line for some data. What does that alone show?
    correct: Little, since even unrelated variables give a line.
    wrong:
      - {text: That the correlation of the variables is significant., feedback: A line can be fitted whether or not r is significant.}
      - {text: That the points follow a roughly straight pattern., feedback: A line can be fitted to curved or shapeless data too.}
      - {text: "Nothing, since a fitted line is never of any use.", feedback: A line is useful when the plot and the correlation support it.}
    solution: The formulas give a line whatever the pattern. The plot and $r$ tell whether it is useful.
  - ask: interpret-r
