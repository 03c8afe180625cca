title: Scatter plots and their residual plots
topics: [residual plots, matching]
level: standard
source: Simulated data
text: A least-squares line is fitted to each of four scatter plots. The four residual plots follow, in no special order.
parts:
  - {ask: match-residuals, plot: 1}
  - {ask: match-residuals, plot: 2}
  - {ask: match-residuals, plot: 3}
