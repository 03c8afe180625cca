"""Units, so that a value which a student has converted can be converted back."""

from functools import cache
from typing import NamedTuple

from grader.solver.exact import Number


class Measure(NamedTuple):
    dimension: str
    size: Number  # in the dimension's first unit


# Each unit is its size and then its names, with _ for a space.
_UNITS = {
    "time": """1 second sec s; 1/1000 millisecond ms msec; 60 minute min; 3600 hour hr h; 86400 day; 604800 week wk;
        2629800 month mo; 31557600 year yr; 315576000 decade; 3155760000 century""",
    "length": """1 meter metre m; 1/100 centimeter centimetre cm; 1/1000 millimeter millimetre mm;
        1000 kilometer kilometre km; 0.0254 inch inches; 0.3048 foot feet ft; 0.9144 yard yd; 1609.344 mile mi""",
    "mass": """1 gram gramme g gm; 1000 kilogram kilo kg; 1/1000 milligram mg; 1000000 tonne t;
        907184.74 ton; 453.59237 lb; 28.349523125 ounce oz""",
    "volume": """1 liter litre l; 1/1000 milliliter millilitre ml cc; 1000 m3 cubic_meter cubic_metre;
        3.785411784 gallon gal""",
    "area": "1 m2 sqm square_meter square_metre sq_m; 0.09290304 ft2 sqft sf square_foot square_feet sq_ft; "
    "10000 hectare ha; 4046.8564224 acre ac",
    "money": "1 dollar $ buck usd £ quid gbp euro € eur yen ¥ rupee ₹ peso; 1/100 cent ¢ pence penny",
    "temperature": """1 celsius centigrade kelvin degree_celsius degree_centigrade degree_c deg_c °_c;
        5/9 fahrenheit degree_fahrenheit degree_f deg_f °_f""",
    "speed": """1 kph kmh km_/_h km_per_hour kilometers_per_hour kilometres_per_hour;
        3.6 m_/_s meters_per_second metres_per_second; 1.609344 mph miles_per_hour""",
    "energy": "1 calorie cal kcal kilocalorie; 1000/4184 kilojoule kj; 3600000/4184 kwh kilowatt_hour",
    "power": "1 watt w; 1000 kilowatt kw; 1000000 megawatt mw",
    "pressure": "1 pascal pa; 100 hectopascal hpa millibar mbar; 1000 kilopascal kpa; 133.322 mmhg; 6894.76 psi",
    "force": "1 newton; 1000 kilonewton kn",
    "voltage": "1 volt; 1/1000 millivolt mv",
    "data": "1 megabyte mb; 1000 gigabyte gb gig",
    "data rate": "1 mbps mb_/_s mbit_/_s megabits_per_second meg; 1000 gbps",
    "concentration": "1 ppm parts_per_million; 1/1000 ppb parts_per_billion",
    "percent": "1 % percent per_cent pct percentage_point percent_point %_point pp",
}
PERCENT = Measure("percent", Number(1))
CURRENCY_SIGNS = "$£€¥₹"
PERIODS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "monthly": "month"}
PERIODS |= {"yearly": "year", "annual": "year"}
# Other words for a unit, or for any unit of a dimension, which have no size of their own.
SHORT_FORMS = {
    "percent": "point pt mark",
    "temperature": "c f grade",
    "point": "pt mark",
    "mark": "point pt",
    "people": "person ppl",
    "revolution": "rev",
}


@cache
def measures(is_pound_money: bool, is_degree_fahrenheit: bool) -> dict[str, Measure]:
    """Every unit, by each of its names, singular and plural."""
    found: dict[str, Measure] = {}
    for dimension, units in _UNITS.items():
        for size, *names in map(str.split, units.split(";")):
            found |= dict.fromkeys(
                (name.replace("_", " ") for name in names), Measure(dimension, Number(size))
            )
    found["pound"] = found["£" if is_pound_money else "lb"]
    found |= dict.fromkeys(("degree", "deg", "°"), found["fahrenheit" if is_degree_fahrenheit else "celsius"])
    plurals = {f"{name}s": measure for name, measure in found.items() if len(name) > 1}
    plurals |= {name.replace(" ", "s ", 1): measure for name, measure in found.items() if " " in name}
    return plurals | found
