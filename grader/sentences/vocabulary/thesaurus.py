"""Everyday words for the things that are commonly measured.

Each entry has four fields: the words in a variable's name that call it up; other words for that thing; the
adjectives for having more of it; and those for having less. Comparatives and inflections are known too.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_THESAURUS = """
age | aging ageing | old | young new
price cost value worth fare fee bill charge rent premium tuition resale | pay paid ask sell sold spend money tag
    | expensive pricey pricy dear costly valuable | cheap affordable
wage salary income earnings pay | earn paid money paycheck make | rich wealthy | poor
gdp wealth | income economy money | rich wealthy | poor
sales sold revenue takings turnover | sell selling sale money income business buy bought purchase make | |
profit | money earn make earnings | profitable |
spending expenditure budget spend spent expenses advertising | money cost pay paid invest | |
advertising advertisement marketing | ad advert advertise promotion publicity | |
savings saved | save money aside | |
tip tips gratuity | | |
height stature | ht hight grow growth size big | tall | short
altitude elevation | height | high | low
length | size big | long | short
width diameter girth circumference radius thickness | size big | wide thick broad fat | narrow thin slim
depth | | deep | shallow
area size footage | space room big | roomy spacious |
weight mass load payload | weigh wt cargo size big | heavy fat | light thin
distance mileage miles kilometers kilometres km odometer range | dist driven drive travel
    | far long distant | near close short
speed velocity pace | go drive | fast quick speedy | slow
time duration | length take took last | long slow late | short fast quick soon early
life lifetime lifespan longevity expectancy | live last duration | long | short
wait waiting delay | | long | short
temperature temp heat | weather | hot warm | cold cool chilly
rainfall rain precipitation | | wet rainy | dry
humidity moisture | | humid damp wet moist muggy | dry
sunshine sunlight sun | light | sunny bright |
light brightness | | bright | dim dark
wind | breeze | windy |
noise loudness volume | sound | loud noisy | quiet
score grade mark result gpa rating accuracy | points note performance perform | good | bad
exam test quiz final midterm | paper | |
rating review stars satisfaction | rate score | good | bad
study studying revision homework | studied revise work prep | |
practice training rehearsal | practise train | |
absent absence absences missed | miss skip attendance off | |
attendance attended audience crowd spectators | attend people fan turnout come | |
sleep slept | asleep bed rest | |
exercise activity workout | work_out working_out train training sport gym | active |
pulse heart heartbeat | heartrate hr beat | fast quick | slow
pressure | bp | |
cholesterol | ldl | |
dose dosage drug medicine | medication meds | |
concentration | level conc amount | concentrated | dilute
calories energy | cal kcal | caloric |
fat | | fatty | lean
sugar | | sugary sweet |
yield harvest crop production output | produce grow | |
fertilizer fertiliser | feed nitrogen | |
economy efficiency mpg | mileage gas fuel | efficient economical good | thirsty bad
fuel gas gasoline petrol diesel | | |
consumption usage use used | consume burn | |
electricity power energy | electric | |
horsepower power | hp engine | powerful |
experience tenure seniority | exp job worked service | experienced senior |
education schooling | school | educated |
passengers riders | rider people person ridership boarding | busy crowded | empty
customers visitors shoppers guests | people person visit footfall crowd | busy crowded | quiet
people population residents inhabitants | person ppl | populous crowded |
employees workers staff | people person | |
students pupils children | kid child | |
trip journey commute travel | ride route drive | |
queue line | | |
errors mistakes faults typos defects | wrong | |
wins won victories | win | |
goals points runs | score | |
accidents crashes collisions | wreck | |
crime | offence offense | |
deaths mortality | die death | |
screen phone | screentime device | |
television tv | watch | |
stories floors storeys | story floor storey level | |
house home property apartment flat | | |
car vehicle auto | | |
reaction response | react reflex | |
stopping braking | stop brake | |
stress anxiety | | stressed anxious | calm relaxed
happiness wellbeing | | happy | sad
hardness | | hard | soft
density | crowding | dense crowded | sparse
father dad | | |
mother mom mum | | |
child son daughter | kid | |
hen chicken | bird | |
cones cream | ice_cream icecream | |
coffee caffeine | | |
snow snowfall | | snowy |
fare airfare | ticket price cost pay | expensive pricey dear | cheap
urban | city | |
surgery | operation op | |
unemployment | jobless joblessness unemployed out_of_work | |
parcels packages packets | box | |
pebble stone rock | | |
species | kind type | |
route | distance | far |
birth | born newborn | |
baby infant newborn | | |
pregnancy gestation gestational | | |
smoking cigarettes | smoke smoker cig | |
alcohol drinks beers | drink drinking beer | |
bedrooms rooms | bed | |
battery | charge | |
followers subscribers fans | | |
views viewers | watch | |
poverty | | poor | rich
literacy reading | read | |
vocabulary words | vocab | |
trunk | tree | |
run running race marathon sprint finish finishing | runner | |
steps walking | walk | |
typing | type | |
gaming games | play video_game | |
salt sodium | | salty |
glucose | sugar | |
oxygen | o2 | |
acidity | | acidic |
chirps chirp | | |
growth gain | grow | |
inflation | prices | |
debt loan | owe borrow | |
bonus raise | | |
recovery healing | recover heal | |
memory recall | remember | |
pain | hurt | painful |
items products | thing stuff product item | |
co2 carbon emissions | dioxide emit pollution | |
"""

IRREGULAR_COMPARATIVES = {
    "good": ["better", "improve", "improvement"],
    "bad": ["worse", "worsen"],
    "far": ["farther", "further"],
}
# These tell the size of anything, so they hint at a variable without being the one that changes.
SIZES = ("big", "bigger", "large", "larger", "small", "smaller")
# Ways of saying that there is none of it, by a word for the variable.
AT_ZERO = {
    "age": "brand new, newborn, at birth, just born",
    "elevation": "sea level",
    "price": "free",
    "experience": "first day, just starting, beginner, rookie",
    "load": "empty, unloaded",
}

# What a variable must be, if its name does not say, from the dimension of its unit.
BY_DIMENSION = {
    "time": "time",
    "money": "price",
    "mass": "weight",
    "temperature": "temperature",
    "speed": "speed",
}

# These name no variable by themselves.
_VAGUE = """number amount total average mean level rate value size time count index percent percentage quantity daily
    weekly monthly yearly annual hourly high low maximum minimum final use used point go make take took last come
    ask off tag rest work note paper"""
VAGUE = frozenset(_VAGUE.split())


class Entry(NamedTuple):
    nouns: list[str]
    others: list[str]
    more: list[str]
    less: list[str]

    def phrases(self) -> Iterator[tuple[str, str]]:
        """Each way of naming the thing, with any further tag."""
        for word in (*self.nouns, *self.others):
            yield from ((size, "ANY_SIZE") for size in SIZES) if word == "big" else [(word, "")]
        for adjectives, state, change in ((self.more, "HIGH", "UP"), (self.less, "LOW", "DOWN")):
            for adjective in adjectives:
                yield from ((adjective, state), (f"how {adjective}", ""))
                for comparative in _comparatives(adjective):
                    yield from ((comparative, change), (f"{comparative[:-1]}st", "EXTREME"))
        for noun in (noun for noun in self.nouns if noun in AT_ZERO):
            yield from ((phrase, "NONE_OF") for phrase in AT_ZERO[noun].split(", "))


def _comparatives(adjective: str) -> list[str]:
    if adjective in IRREGULAR_COMPARATIVES:
        return IRREGULAR_COMPARATIVES[adjective]
    if adjective.endswith("y"):
        return [f"{adjective[:-1]}ier"]
    return [f"{adjective.removesuffix('e')}er", f"{adjective}{adjective[-1]}er"]


@cache
def entries() -> list[Entry]:
    def phrases(field: str) -> list[str]:
        return [word.replace("_", " ") for word in field.split()]

    lines = _THESAURUS.replace("\n    ", " ").strip().splitlines()
    return [Entry(*map(phrases, line.split("|"))) for line in lines]
