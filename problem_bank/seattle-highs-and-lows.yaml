title: Daily lows and highs in Seattle
topics: [software output, interpretation, slope, intercept, real data]
level: standard
text: >
  Can a day's low temperature predict its high? The plot and the output are for {{ n }} days in Seattle, sampled
  from the 1st, 11th and 21st of each month from 2012 to 2015.
source: NOAA daily weather records, by way of vega_datasets (public domain).
x: {name: low temperature, also: [low, minimum temperature], unit: °C, column: low}
y: {name: high temperature, also: [high, maximum temperature], unit: °C, column: high}
generate: {from: data/seattle-weather.csv, n: [22, 28], r: [0.75, 0.96]}
given: [line, output]
round: 2
parts:
  - ask: equation
  - ask: interpret-slope
  - ask: intercept-sense
  - ask: interpret-intercept
  - ask: interpret-s
