title: Renewable electricity in Iowa
topics: [time trend, shifting x, extrapolation, interpretation, real data]
level: basic
text: >
  The table gives the electricity that Iowa produced from renewable sources, such as wind, in {{ n }} of the years
  from 2007 to 2017. Time is counted in years since 2000.
source: US Energy Information Administration, by way of vega_datasets (public domain); rounded to one decimal place.
x: {name: time since 2000, also: [year, date], unit: years, column: years_since_2000}
y: {name: renewable generation, also: [electricity, energy, power], unit: billion kWh, column: generation}
generate: {from: data/iowa-renewables-since-2007.csv, n: [6, 8], intercept: [-14, -6]}
given: [table, plot]
round: 3
parts:
  - ask: equation
  - ask: interpret-slope
  - ask: number
    name: early_value
    text: What value does the equation give for the year 2002?
    formula: intercept + 2 * slope
    unit: billion kWh
    round: 2
    mistakes:
      - {formula: intercept + 2002 * slope, feedback: "x counts years since 2000, so the year 2002 is x = 2."}
  - ask: text
    text: Iowa actually produced 2.0 billion kWh from renewable sources in 2002. Why does the line miss by so much?
    answer: >
      The year 2002 is $x = 2$, outside the data, which run from {{ x_min }} to {{ x_max }}. This is extrapolation:
      the trend of the later years did not hold earlier, and the line even gives an impossible negative amount.
    points: 2
    rubric:
      - Says that 2002 is outside the range of the data
      - Says that the linear trend need not hold there
