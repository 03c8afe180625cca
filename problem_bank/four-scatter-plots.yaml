title: Four scatter plots
topics: [scatter plot, correlation, matching]
level: basic
source: Simulated data
text: Each plot shows a different set of 30 points.
parts:
  - {ask: match-r, plot: 1}
  - {ask: match-r, plot: 2}
  - {ask: match-r, plot: 3}
  - {ask: match-r, plot: 4}
