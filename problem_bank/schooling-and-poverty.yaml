title: Schooling and poverty in the United States
topics: [grouped data, correlation, residuals, real data]
level: standard
text: >
  The table gives the high-school graduation rate and the poverty rate in 2009 for {{ n }} places,
  sampled from the 50 states and the District of Columbia.
source: American Statistical Abstracts, figures for 2009, by way of statsmodels (public domain).
x: {name: graduation rate, also: [graduates, education], unit: "%", column: hs_grad, limits: [0, 100]}
y: {name: poverty rate, also: [poor], unit: "%", column: poverty, limits: [0, 100]}
generate: {from: data/state-poverty.csv, n: [8, 10], significant: true}
cases: {name: State, column: state}
given: [table, plot]
parts:
  - ask: r
  - ask: equation
  - {ask: residual, at: inside, round: 2}
  - ask: choice
    text: What kind of conclusion can these data support?
    correct: One about how the two rates go together across states.
    wrong:
      - {text: One about how likely a single graduate is to be poor., feedback: "Each point is a whole state, and patterns among groups need not hold for individuals."}
      - {text: One about how far more schooling would reduce poverty., feedback: Observed rates cannot show what a change would cause.}
      - {text: One about how poverty changes over time within a state., feedback: All the figures are from one year.}
    solution: The cases are states, observed once. They say nothing certain about individuals, causes or trends.
  - {ask: interpret-residual, at: inside}
