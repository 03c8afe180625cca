title: Carbon dioxide at Mauna Loa
topics: [time trend, slope, residuals, real data]
level: standard
text: >
  The table gives the mean concentration of carbon dioxide in the air at Mauna Loa, Hawaii, in {{ n }} years
  sampled from 1970 to 2001, in parts per million by volume (ppmv).
source: C. D. Keeling and T. P. Whorf (2004), by way of statsmodels (public domain). Yearly means of weekly values.
x: {name: year, also: [time, date], column: year}
y: {name: concentration, also: [carbon dioxide, CO2], unit: ppmv, column: co2}
generate: {from: data/mauna-loa-co2.csv, n: [7, 8]}
given: [table, plot]
round: 4
parts:
  - ask: slope
  - ask: number
    name: per_decade
    text: By how much does the predicted concentration increase in a decade?
    formula: 10 * slope
    unit: ppmv
    round: 1
    mistakes:
      - {formula: slope, feedback: That is the rise in one year.}
  - ask: number
    name: recentered
    text: If $x$ were counted in years since 1970, what would the intercept be?
    formula: mean_y - slope * (mean_x - 1970)
    unit: ppmv
    round: 1
    mistakes:
      - {formula: intercept, feedback: "That is the line's value in the year 0. The new intercept is its value in 1970."}
  - ask: choice
    text: What is the main risk in using this line to predict the concentration in 2060?
    correct: The trend may not stay the same beyond the years observed.
    wrong:
      - {text: The correlation is too weak for the line to be of any use., feedback: "The correlation is very strong, but only the observed years support it."}
      - {text: A line can predict only for the years that are in the table., feedback: A line can also predict between the observed years.}
      - {text: There is no real risk when the points lie so close to a line., feedback: A close fit says nothing about what happens outside the data.}
    solution: The data cannot show whether the rise will speed up or slow down later.
