title: Ranking states by schooling and by poverty
topics: [rank correlation, ties, real data]
level: standard
text: >
  The table gives the high-school graduation rate and the poverty rate in 2009, each to the nearest percent, for
  {{ n }} places sampled from the 50 states and the District of Columbia.
source: American Statistical Abstracts, figures for 2009, by way of statsmodels (public domain).
cases: {name: State, column: state}
x: {name: graduation rate, unit: "%", column: hs_grad, limits: [0, 100]}
y: {name: poverty rate, unit: "%", column: poverty, limits: [0, 100]}
generate: {from: data/state-rates-rounded.csv, n: [8, 9], r: [-0.95, -0.5]}
given: [table, plot]
parts:
  - spearman
  - ask: choice
    text: What does the rank correlation measure?
    correct: How consistently the two rates put the places in the same or the opposite order.
    wrong:
      - {text: How close the points of the scatter plot are to a straight line., feedback: That is what the correlation of the values themselves measures.}
      - {text: How many points one rate changes for each point that the other rises., feedback: That is the slope of a line.}
      - {text: How much of the poverty is caused by a lack of schooling., feedback: No correlation shows a cause.}
    solution: Ranks keep only the order of the values, so any steadily falling pattern gives a value near $-1$.
