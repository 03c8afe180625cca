title: Month and temperature in Seattle
topics: [scatter plot, correlation, linearity, weak correlation, real data]
level: basic
text: >
  The plot shows the mean daily high temperature in Seattle in {{ n }} months, sampled from 2012 to 2015.
  The months are numbered from 1 for January to 12 for December.
source: NOAA daily weather records, by way of vega_datasets (public domain). Monthly means, rounded to one decimal place.
x: {name: month, also: [time of year, season], column: month}
y: {name: mean high temperature, also: [temperature, high], unit: °C, column: mean_high}
generate: {from: data/seattle-months.csv, n: [18, 22], r: [-0.1, 0.35], shape: curved}
given: [plot, sums]
parts:
  - ask: r
  - ask: choice
    text: Which best describes the relationship in the plot?
    correct: Strong, but not linear.
    wrong:
      - {text: "Weak, and roughly linear.", feedback: The points rise and then fall. Look at the plot as well as at r.}
      - {text: "Strong, and roughly linear.", feedback: No straight line can follow both the rise and the fall.}
      - {text: There is no relationship., feedback: The summer months are clearly warmer than the winter ones.}
    solution: The points lie close to an arch that peaks in summer.
  - ask: text
    text: >
      A student looks only at $r$, and says that the month is of little use in predicting Seattle's temperature.
      Do you agree? Explain.
    answer: >
      No. The plot shows a strong relationship: the temperature rises until summer and then falls. The correlation
      is small only because $r$ measures the strength of a linear relationship.
    points: 2
    rubric:
      - Disagrees, and points to the strong curved pattern in the plot
      - Says that r measures only linear association
