title: Airports of the Hawaiian Islands
topics: [negative values, point of means, least-squares line, intercept, real data]
level: basic
text: >
  The table gives the positions of {{ n }} airports in Hawaii. Longitudes west of Greenwich are negative. A
  mapmaker wants a line that follows the chain of islands.
source: OurAirports, by way of vega_datasets (public domain); rounded to two decimal places.
x: {name: longitude, unit: degrees, column: longitude}
y: {name: latitude, unit: degrees, column: latitude}
generate: {from: data/hawaii-airports.csv, n: [6, 7], r: [-0.99, -0.85]}
given: [table, plot]
round: 4
parts:
  - {ask: mean-x, round: 3}
  - {ask: mean-y, round: 3}
  - ask: slope
  - ask: number
    name: from_means
    text: >
      The least-squares line passes through the mean point $(\bar{x}, \bar{y})$. Use that point and the slope to find
      the line's latitude at a longitude of −157 degrees.
    formula: mean_y + slope * (-157 - mean_x)
    unit: degrees
    round: 2
    mistakes:
      - {formula: mean_y + slope * (157 - mean_x), feedback: "The longitude is −157, not 157."}
  - ask: choice
    text: What does the sign of the slope say about these airports?
    correct: Those farther east tend to be farther south.
    wrong:
      - {text: Those farther east tend to be farther north., feedback: "Longitude increases to the east, and the line falls as it does."}
      - {text: They all lie to the west of Greenwich., feedback: "That is why x is negative. The slope tells how y changes as x increases."}
      - {text: Their latitude is only weakly related to their longitude., feedback: "The sign gives the direction of a relationship, not its strength."}
    solution: As longitude increases (toward the east), the predicted latitude decreases (toward the south).
