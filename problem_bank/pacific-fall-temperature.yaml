title: Sea temperature in September and December
topics: [explained variation, r-squared, residuals, interpretation, real data]
level: standard
text: >
  The line below predicts December's mean sea surface temperature in a region of the eastern Pacific from
  September's. It was fitted to these {{ n }} years, sampled from 1950 to 2010.
source: NOAA National Weather Service, ERSST.V3B, Niño 1+2 region, by way of statsmodels (public domain).
x: {name: September temperature, also: [Sept], unit: °C, column: september}
y: {name: December temperature, also: [Dec], unit: °C, column: december}
generate: {from: data/pacific-fall-temperature.csv, n: 6, r: [0.74, 0.96]}
cases: {name: Year, column: year}
given: [table, equation]
round: 4
parts:
  - {ask: sst, round: 3, text: 'Find the total variation in the December temperatures, $\sum (y - \bar{y})^2$.'}
  - {ask: sse, round: 3, text: 'Find the unexplained variation, $\sum (y - \hat{y})^2$.'}
  - ask: number
    name: explained_share
    text: Use those two answers to find $r^2$, the proportion of the total variation that the line explains.
    formula: 1 - sse / sst
    round: 3
    mistakes:
      - {formula: sse / sst, feedback: That is the proportion left unexplained. Subtract it from 1.}
  - ask: interpret-r-squared
