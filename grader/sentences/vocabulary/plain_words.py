"""Words that are known to bear on no mark. An answer with any other word is never marked down unseen."""

# These cannot be the name of a variable.
GRAMMAR = """the this that these those it its they them their theirs he him his she her hers we us our you your
    u ur i me my one ones who whom whose which what whatever where why how there here is are was were be been
    being am has have had having do does did done doing will would can shall must of in on at to for from by
    with w/ into onto between btw btwn b/w across through throughout during until till toward towards upon via
    along alongside behind before after according regarding respect or either both all any anything anyone
    anybody anywhere everyone everybody everything everywhere someone somebody something somehow sometimes such
    same own itself themselves also too again already still even ever else well way much many several now once
    together alone anyway anyways instead otherwise whether unless thats theres theyre theyd theyll theyve hes
    shes im id ive ill wed weve youd youll youre youve itll itd whats whos lets heres etc ect eg ie e g lol idk
    hmm um oh haha so obviously clearly simply actually basically literally totally completely entirely
    specifically particularly especially respectively statistically apparently steadily consistently gradually
    sharply steeply quickly slowly fairly nicely mostly mainly largely partly honestly alot online minus = # @ *
    × | [ ] ^ \" - back round altogether elsewhere yourself ahead sooner later imo himself herself myself
    ourselves tbh"""

STATISTICS = """r r2 rsq sq square squared s se t n b m a intercept coefficient determination value variable
    number quantity amount data point dot plot scatterplot graph diagram chart axis result test hypothesis level
    statistic study case individual subject item proportion fraction share part portion total size magnitude
    measure measurement direction form strength shape feature sign context interpretation interpret answer
    question information info calculation figure pair group set list reading bound limit degree freedom two
    sided tailed left right bottom side band cloud distribution skew skewed center centre median mode symmetric
    symmetrical bell histogram steep flat horizontal vertical origin cross plausible dofs dufs d f c graphic
    scale tenth quarter third path factor independent dependent significance pmcc pearson hypothetical
    hypothetic sixth fifth eighth percentage ratio units"""

VERBS = """go goes went gone get got gotten give gave given take took taken come came see saw seen look seem
    appear find found put let think thought said told knew known mean meant follow lie lay lying sit sat stay
    remain land include contain cover hold held exist happen occur represent reflect provide correspond
    calculate compute plug substitute obtain receive reach become became base compare consider collect gather
    ask report count note notice check try want wish call choose chose chosen pick draw drawn drew continue
    carry pass run ran turn bring brought begin began help matter involve play allow enable offer reveal display
    exhibit present suppose imagine understand feel felt hope wonder ignore decide manage cope enclose comprise
    summarize summarise gonna wanna ought drift head point refer speak pull push applies flown flew laid commit
    deliver stick supply arrange attach belong deal define develop discover discuss divide encourage examine
    explore express face fill handle identify inform intend introduce investigate lead list maintain mention
    occupy operate own place prepare prevent process prompt protect realize realise recall recognize recognise
    remember remind remove repeat replace reply respond return select settle solve sort specify suit test touch
    track treat verify view spot"""

DESCRIBING = """clear obvious apparent visible noticeable evident major main particular specific certain whole
    entire different similar equal constant steady consistent simple basic practical possible impossible
    realistic logical logic believable interesting important necessary able nice decent solid proper exact
    precise definite distinct notable significant respective current new next previous first second last final
    initial original individual overall random thing stuff fact idea sense reason purpose example situation kind
    sort type bit lot couple ways massive huge forever supposedly time life world end case people person ppl guy
    place standard plenty genuine identical alike worth plain"""

# These might be a student's own name for a variable.
EVERYDAY = """man men woman women boy girl kid child children baby adult teen teenager parent mother father mom
    mum dad son daughter family household friend student pupil teacher professor class classmate school college
    university lesson course subject homework worker employee staff boss manager owner company business firm
    customer client buyer seller dealer agent agency bank shop store market restaurant cafe kiosk factory office
    job career doctor nurse patient hospital clinic researcher scientist biologist ecologist chemist engineer
    economist analyst farmer gardener coach player athlete runner swimmer cyclist team club member participant
    volunteer driver rider passenger visitor tourist user tenant landlord resident citizen government council
    country nation state city town village region area district neighborhood neighbourhood location site street
    road route house home apartment flat building room kitchen garden farm field forest park beach lake river
    sea ocean pond mountain hill island land ground soil water air sun sunlight sunshine rain wind snow weather
    climate season summer winter spring autumn morning afternoon evening night weekend holiday vacation today
    tomorrow date animal dog cat bird fish insect horse cow chicken species breed plant tree flower leaf leaves
    seed crop grass fruit food meal diet drink coffee tea beer milk sugar fat salt bread pizza car vehicle truck
    van bus train plane flight boat ship bike bicycle engine motor tire tyre fuel traffic trip journey machine
    device phone computer laptop battery screen app website internet video film movie song music book game match
    race sport gym training practice exercise body heart blood brain muscle leg arm hand foot feet eye head skin
    bone health fitness illness disease stress sleep smoking gene genetics genetic gender sex age height weight
    length width depth speed price cost money cash income wealth salary wage pay budget tax profit sale deal
    bargain product brand model quality condition material design technology education experience skill ability
    talent effort motivation attention intelligence habit lifestyle mood energy power heat light noise pressure
    temperature color colour mileage damage demand supply competition economy history culture nutrition nutrient
    fertilizer fertiliser pollution equipment method technique process system service activity event problem
    issue score grade mark exam quiz rating distance rate name word page buy bought sell sold spend spent paid
    earn save charge rent hire own eat ate drank cook live die dead born walk drive drove ride fly swim throw
    threw catch caught hit win won kill learn teach read write wrote watch listen talk speak slept wake rest
    wait leave left arrive travel visit stop finish open close build built break broke fix repair wear burn melt
    freeze boil fill feed weigh last love hate care worry enjoy like prefer study studied attend skip join send
    sent perform achieve complete answer record sample plan old young hot cold warm cool wet dry heavy tall
    short long wide deep fast slow quick rich cheap expensive busy quiet easy hard difficult healthy sick ill
    tired happy sad lazy lucky unlucky smart clever motivated active empty full free fresh clean dirty dark
    bright loud early late local natural physical personal popular special modern fancy famous crazy stupid
    funny fair best worst real human social medical urban rural daily weekly monthly yearly annual hourly
    nightly ticket package cargo trade wall branch rush order delay airline compete pro physics chemistry
    biology math maths science english neutral wifi shot shoot foul fatten pesticide dweller nest egg wheel wood
    metal steel plastic glass paper door window table chair bed bag box bottle cup clothes shoe tool sensor
    signal network crew pilot captain officer police lawyer judge writer author reader viewer fan star actor
    singer band artist neighbor neighbour couple pet puppy kitten sheep pig goat deer bear wolf lion monkey
    snake frog bee ant mouse rat stream valley coast shore desert cloud storm ice fire rock sand mud shade
    shadow north south east west breakfast lunch dinner snack meat cheese cake rice wheat corn potato tomato
    apple orange wine alcohol grader sibling brother sister wife husband stranger guest host leader expert
    beginner amateur operation surgery fail woke lab story map floor step bar solution attempt picture loose
    stone pebble parcel packet board squad flock herd twin mouth source bridge tower hotel hall campus library
    museum theater theatre cinema concert gig stadium pool court pitch track station airport port harbor highway
    lane corner bedroom bathroom garage yard roof basement appliance fridge oven heater furnace thermostat
    insulation lamp bulb cable wire charger camera speaker software program update storage memory email message
    text post account follower subscriber channel ad campaign promotion discount coupon loan debt mortgage
    interest insurance stock investment bonus contract shift meeting project task degree diploma lecture tutor
    notes textbook essay assignment semester term birthday birth pregnancy infant toddler newborn grandparent
    relative partner elder senior youth drug medicine pill vaccine therapy infection injury pain fever cough
    lung hair tooth stomach knee shoulder neck chest waist hip finger protein vitamin fiber fibre juice soda
    candy chocolate burger fries cereal vegetable bean nut oil sauce soup recipe menu chef waiter portion
    serving root stem trunk bark wing tail shell fur feather prey predator habitat pest weed irrigation drought
    flood fog frost wave tide altitude slope terrain surface angle friction gravity copper iron gold acid
    chemical liquid gas oxygen smoke dust waste sprint marathon lap goal serve kick bat ball racket helmet
    weights workout stretch warmup fatigue mile sail surf ski climb hike dance sing laugh cry smile shout push
    lift drag pour wash cut dig hunt load pack print repeat shake share sign sink smell sneeze spill stand steal
    swing taste tie type wipe wrap enlarge mess tend bother annoy scare surprise amaze affluent poor wealthy
    posh luxury basic used older newer younger easier harder nicer healthier fitter richer poorer smarter busier
    hungry thirsty sleepy nervous anxious calm angry bored careful careless serious honest friendly rude safe
    dangerous strict soft smooth rough sharp thick thin narrow broad red green blue yellow black white gray grey
    brown public private national international global foreign domestic central indoor outdoor manual automatic
    electric digital organic wild male female junior professional casual regular favorite favourite lorry haul
    christmas duration tailwind headwind crowded trolley checkout receipt cart basket barn meds barometer
    thermometer fuller"""
