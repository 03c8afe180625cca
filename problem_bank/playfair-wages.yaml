title: Wages in England, 1565 to 1810
topics: [residual plots, linearity, r-squared, time trend, real data]
level: standard
text: >
  In 1822, William Playfair published a chart of a mechanic's weekly wage over some 250 years. A line is
  fitted to {{ n }} of his values, and its residuals are plotted below.
source: William Playfair (1822), as digitized by Mike Bostock, by way of vega_datasets (public domain).
x: {name: year, also: [time, date], column: year}
y: {name: weekly wage, also: [pay, earnings], column: wages}
generate: {from: data/playfair-wages.csv, n: [22, 26], shape: curved}
given: [summary, residuals]
parts:
  - ask: r-squared
  - ask: residual-plot
  - ask: choice
    text: What would you expect of the line's estimate of the wage in 1700?
    correct: It is too high, since the residuals near 1700 are negative.
    wrong:
      - {text: "It is too low, since the residuals near 1700 are negative.", feedback: A negative residual means that the actual wage is below the line.}
      - {text: "It is too high, since the residuals near 1700 are positive.", feedback: Look at which side of zero the middle of the plot is on.}
      - {text: "It is too low, since the residuals near 1700 are positive.", feedback: Look at which side of zero the middle of the plot is on.}
    solution: A residual is actual minus predicted, so the line overestimates where the residuals are negative.
  - ask: text
    text: A student says, "With $r = {{ r }}$, a line must be the right model." Do you agree? Explain.
    answer: >
      No. The residuals are positive, then negative, then positive again, so the wage followed a curve. A correlation
      near 1 does not show that a relationship is linear.
    points: 2
    rubric:
      - Disagrees, since a large r does not show that the form is linear
      - Points to the curved pattern in the residuals
