title: Carbon dioxide and consumer prices
topics: [causation, lurking variables, correlation, time trend, real data]
level: basic
text: >
  For {{ n }} years sampled from 1970 to 2001, the table gives the concentration of carbon dioxide in the air at
  Mauna Loa, Hawaii, in parts per million by volume (ppmv), and the US consumer price index (1982–84 = 100).
source: >
  C. D. Keeling and T. P. Whorf (2004), and the Federal Reserve Bank of St. Louis, by way of statsmodels (public domain).
  Yearly means, rounded to one decimal place.
x: {name: carbon dioxide concentration, also: [carbon dioxide, CO2], unit: ppmv, column: co2}
y: {name: price index, also: [prices, CPI, inflation], column: cpi}
generate: {from: data/co2-and-prices.csv, n: [6, 7]}
given: [table, plot]
round: 4
parts:
  - ask: r
  - ask: explain-causation
    solution: Here the lurking variable is time, since both quantities rose year after year.
  - ask: choice
    text: Which of these, recorded in the same years, would you expect to have a strong positive correlation with the price index?
    correct: The population of the world.
    wrong:
      - {text: The number of days in February., feedback: That goes up and down with no lasting trend.}
      - {text: The rainfall in Seattle in April., feedback: That varies from year to year with no steady trend.}
      - {text: The number of typewriters sold., feedback: "That fell over these years, so its correlation would be negative."}
    solution: Any two quantities that both rise steadily over time are strongly correlated, whether or not they are connected.
