-- Format 2. Times are ISO text, exact numbers are text such as 3/4, and JSON has its types in record/stored/.
-- A blank line ends each statement.

CREATE TABLE course (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    roster TEXT NOT NULL,  -- the file last named; relative to the course's folder where it is inside it
    address TEXT NOT NULL,  -- where the pages were last served
    roster_digest TEXT NOT NULL,  -- of the roster's file when it was last read or written
    identity TEXT NOT NULL,  -- equal in copies and backups of one course
    timezone TEXT NOT NULL  -- of the computer that first needed one, for assignments that name none
);

INSERT INTO course VALUES (1, '', '', '', lower(hex(randomblob(16))), '');

CREATE TABLE people (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,  -- what they go by today
    name TEXT NOT NULL,
    section TEXT NOT NULL,
    enrolled INTEGER NOT NULL,
    position INTEGER NOT NULL
);

CREATE INDEX people_by_id ON people (id);

CREATE TABLE identifiers (
    person INTEGER NOT NULL REFERENCES people,
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    is_former INTEGER NOT NULL,
    PRIMARY KEY (person, kind, value)
);

CREATE TABLE links (
    token TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    decision INTEGER REFERENCES decisions  -- by which it replaced an earlier link
);

CREATE INDEX links_by_person ON links (person);

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY,
    folder TEXT NOT NULL UNIQUE,  -- within the course's; '.' for a course of one
    former_folder TEXT NOT NULL DEFAULT '',  -- before it was renamed, which course.yaml may still say
    secret TEXT NOT NULL,  -- behind the code on its pages and the IDs in its exports
    lms_column TEXT NOT NULL DEFAULT '',  -- the header that its scores were last filled in under
    versions INTEGER NOT NULL DEFAULT 0,  -- 0 for named sheets
    printed_through INTEGER NOT NULL DEFAULT 0,  -- the last sheet of the class's first printing
    written_through INTEGER NOT NULL DEFAULT 0,  -- the last sheet that has reached the files
    read_from TEXT NOT NULL DEFAULT '',  -- a digest of the files that its results agree with
    policy TEXT NOT NULL DEFAULT '',  -- the deadlines and penalties that they were worked out under
    flagged_from TEXT NOT NULL DEFAULT '',  -- a digest of the marks that its flags were found in
    has_changed INTEGER NOT NULL DEFAULT 0,  -- a result has, since the files in results/ were checked
    has_unplaced INTEGER NOT NULL DEFAULT 0  -- a migration has left submissions to be placed
);

CREATE TABLE column_mappings (
    assignment INTEGER REFERENCES assignments,  -- null for the roster
    file TEXT NOT NULL,  -- the one for which it was given
    form INTEGER NOT NULL,  -- equal for the headers of one table
    header TEXT NOT NULL,
    meaning TEXT NOT NULL  -- empty for a header that only helps to recognise the form
);

CREATE TABLE gradebook_columns (
    assignment INTEGER NOT NULL REFERENCES assignments,
    header TEXT NOT NULL,
    out_of TEXT NOT NULL,  -- as the instructor gave it
    PRIMARY KEY (assignment, header)
);

CREATE TABLE online_versions (
    assignment INTEGER NOT NULL REFERENCES assignments,
    person INTEGER NOT NULL REFERENCES people,
    version TEXT NOT NULL,
    PRIMARY KEY (assignment, person)
);

CREATE TABLE allowances (  -- those written in assignment.yaml; any other is a decision
    assignment INTEGER NOT NULL REFERENCES assignments,
    written TEXT NOT NULL,  -- the ID or name, as the file has it
    extension TEXT NOT NULL,  -- empty for an excusal
    person INTEGER NOT NULL REFERENCES people,  -- whom it meant when it was written
    PRIMARY KEY (assignment, written, extension)
);

CREATE TABLE exports (
    assignment INTEGER NOT NULL REFERENCES assignments,
    lms TEXT NOT NULL,
    problems INTEGER NOT NULL,  -- how many were exported with variants
    boxes TEXT NOT NULL,  -- of the answer sheet, with spaces between
    PRIMARY KEY (assignment, lms)
);

CREATE TABLE editions (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    body TEXT NOT NULL
);

CREATE TABLE parts (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    problem TEXT NOT NULL,
    ask TEXT NOT NULL
);

CREATE TABLE numbers (  -- one drawing of one problem, to which answers belong
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    identity TEXT NOT NULL  -- equal where the data is
);

CREATE TABLE variants (  -- those numbers, with their parts as one edition has them
    id INTEGER PRIMARY KEY,
    numbers INTEGER NOT NULL REFERENCES numbers,
    edition INTEGER NOT NULL REFERENCES editions,
    problem TEXT NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE statements (
    variant INTEGER PRIMARY KEY REFERENCES variants,
    body TEXT NOT NULL
);

CREATE TABLE sheets (
    serial INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    code TEXT NOT NULL,
    purpose TEXT NOT NULL,
    person INTEGER REFERENCES people,
    label TEXT NOT NULL,  -- a version's letter, or an LMS variant's place and number
    edition INTEGER NOT NULL REFERENCES editions,
    issued TEXT NOT NULL,
    retake INTEGER REFERENCES decisions,
    UNIQUE (assignment, code)
);

CREATE INDEX sheets_by_person ON sheets (assignment, person, purpose);

CREATE INDEX sheets_by_retake ON sheets (retake) WHERE retake IS NOT NULL;

CREATE TABLE sheet_problems (
    sheet INTEGER NOT NULL REFERENCES sheets,
    number INTEGER NOT NULL,
    variant INTEGER NOT NULL REFERENCES variants,
    PRIMARY KEY (sheet, number)
);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    channel TEXT NOT NULL,
    file TEXT NOT NULL,
    source TEXT NOT NULL,
    time TEXT NOT NULL,  -- as its file had it
    received TEXT NOT NULL,
    last_sheet INTEGER NOT NULL,  -- the newest serial when it was received
    page INTEGER REFERENCES pages,
    body TEXT NOT NULL
);

CREATE INDEX submissions_by_page ON submissions (page) WHERE page IS NOT NULL;

CREATE TABLE file_rows (  -- what each sender's rows said when the file was last read
    submission INTEGER NOT NULL REFERENCES submissions,
    file TEXT NOT NULL,
    PRIMARY KEY (file, submission)
);

CREATE TABLE placements (  -- whose a submission is: as settled on arrival, and then by each decision
    id INTEGER PRIMARY KEY,
    submission INTEGER NOT NULL REFERENCES submissions,
    decision INTEGER REFERENCES decisions,
    state TEXT NOT NULL CHECK (state IN ('counted', 'held', 'discarded', 'mended')),
    person INTEGER REFERENCES people,
    sheet INTEGER REFERENCES sheets,
    times TEXT NOT NULL,  -- none, one, or two readings of the date, with a space between
    cause TEXT NOT NULL,
    reason TEXT NOT NULL,
    CHECK (state != 'counted' OR (person IS NOT NULL AND sheet IS NOT NULL))
);

CREATE UNIQUE INDEX placements_by_submission ON placements (submission, ifnull(decision, 0));

CREATE INDEX placements_by_person ON placements (person);

CREATE INDEX placements_by_sheet ON placements (sheet);

CREATE INDEX placements_by_state ON placements (state);

CREATE TABLE possible_owners (
    placement INTEGER NOT NULL REFERENCES placements ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (placement, person)
);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    assignment INTEGER REFERENCES assignments,  -- null for the whole course
    action TEXT NOT NULL,
    person INTEGER REFERENCES people,
    other_person INTEGER REFERENCES people,
    sheet INTEGER REFERENCES sheets,
    variant INTEGER REFERENCES variants,
    part INTEGER REFERENCES parts,
    submission INTEGER REFERENCES submissions,
    page INTEGER REFERENCES pages,
    undoes INTEGER UNIQUE REFERENCES decisions,
    label TEXT NOT NULL,
    typed TEXT NOT NULL,
    credit TEXT NOT NULL,
    value TEXT NOT NULL,
    comment TEXT NOT NULL,
    made TEXT NOT NULL,
    part_of INTEGER REFERENCES decisions  -- the first of those that were made, and are undone, together
);

CREATE INDEX decisions_by_part_of ON decisions (part_of);

CREATE INDEX decisions_by_person ON decisions (person);

CREATE INDEX decisions_by_action ON decisions (action);

CREATE INDEX decisions_by_page ON decisions (page);

CREATE VIEW standing_decisions AS
SELECT * FROM decisions AS made
WHERE action != 'undo' AND NOT EXISTS (SELECT 1 FROM decisions WHERE undoes = made.id);

CREATE VIEW standing_placements AS
SELECT * FROM placements AS placed
WHERE ifnull(decision, 0) = (
    SELECT max(ifnull(decision, 0)) FROM placements AS other
    WHERE submission = placed.submission AND NOT EXISTS (SELECT 1 FROM decisions WHERE undoes = other.decision)
);

CREATE TABLE solutions_seen (
    numbers INTEGER NOT NULL REFERENCES numbers,
    person INTEGER NOT NULL REFERENCES people,
    seen TEXT NOT NULL,
    PRIMARY KEY (person, numbers)
);

CREATE TABLE finished_sheets (
    sheet INTEGER NOT NULL REFERENCES sheets,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (person, sheet)
);

CREATE TABLE marking_rules (
    id INTEGER PRIMARY KEY,
    body TEXT NOT NULL UNIQUE
);

CREATE TABLE judgements (  -- the checker's marks for one problem, and all that they were worked out from
    numbers INTEGER NOT NULL REFERENCES numbers,
    rules INTEGER NOT NULL REFERENCES marking_rules,
    answers TEXT NOT NULL,
    release TEXT NOT NULL,
    marks TEXT NOT NULL,
    PRIMARY KEY (numbers, rules, answers)
);

CREATE INDEX judgements_by_release ON judgements (release);

CREATE TABLE results (
    assignment INTEGER NOT NULL REFERENCES assignments,
    person INTEGER NOT NULL REFERENCES people,
    sheet INTEGER REFERENCES sheets,  -- the one marked, or else the one that they hold
    submission INTEGER REFERENCES submissions,  -- the one after which the answers that count stood
    score TEXT,  -- null where nothing is handed in
    out_of TEXT NOT NULL,
    status TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    to_review INTEGER NOT NULL,
    notes TEXT NOT NULL,
    current_sheet INTEGER REFERENCES sheets,
    due TEXT NOT NULL,
    raw TEXT,  -- the score before the late penalty and any adjustment
    penalty TEXT NOT NULL,  -- in points
    adjustment TEXT NOT NULL,
    adjustment_comment TEXT NOT NULL,
    PRIMARY KEY (assignment, person)
);

CREATE TABLE marks (  -- each part of a result, after the instructor's decisions
    assignment INTEGER NOT NULL,
    person INTEGER NOT NULL,
    position INTEGER NOT NULL,
    variant INTEGER NOT NULL REFERENCES variants,
    part INTEGER NOT NULL REFERENCES parts,
    review_group TEXT,  -- equal for answers that one decision suits; null unless it awaits review
    settled_group TEXT,  -- the same, for an answer in words that has its mark
    mistake TEXT,  -- their names, between tabs; an author's comes after their problem's, and a line break
    body TEXT NOT NULL,
    PRIMARY KEY (assignment, person, position),
    FOREIGN KEY (assignment, person) REFERENCES results ON DELETE CASCADE
);

CREATE INDEX marks_to_review ON marks (assignment, review_group) WHERE review_group IS NOT NULL;

CREATE INDEX marks_settled ON marks (assignment, settled_group) WHERE settled_group IS NOT NULL;

CREATE INDEX marks_by_mistake ON marks (assignment, mistake, person) WHERE mistake IS NOT NULL;

CREATE TABLE unmarked (  -- people whose results are out of date
    assignment INTEGER NOT NULL REFERENCES assignments,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (assignment, person)
);

CREATE TABLE reported_scores (
    assignment INTEGER NOT NULL REFERENCES assignments,
    person INTEGER NOT NULL REFERENCES people,
    score TEXT NOT NULL,
    PRIMARY KEY (assignment, person)
);

CREATE TABLE flags (
    assignment INTEGER NOT NULL REFERENCES assignments,
    person INTEGER NOT NULL REFERENCES people,
    classmate INTEGER REFERENCES people,  -- whose own data the answers fit
    version TEXT NOT NULL,  -- or else the shared version that they fit
    parts TEXT NOT NULL,
    chance REAL NOT NULL
);

CREATE TABLE printings (
    sheet INTEGER NOT NULL REFERENCES sheets,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (sheet, name)
);

CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL REFERENCES assignments,
    fingerprint TEXT NOT NULL,
    body TEXT NOT NULL
);

CREATE INDEX pages_by_fingerprint ON pages (fingerprint);

CREATE TABLE IF NOT EXISTS crops (  -- as in format 1
    page INTEGER NOT NULL REFERENCES pages,
    label TEXT NOT NULL,
    picture BLOB NOT NULL,
    UNIQUE (page, label)
);

CREATE TABLE outputs (
    assignment INTEGER NOT NULL REFERENCES assignments,
    path TEXT NOT NULL,
    inputs TEXT NOT NULL,  -- a digest of what it was made from
    stamp TEXT NOT NULL,  -- its size and time, to tell whether anyone else has written it
    PRIMARY KEY (assignment, path)
);

CREATE TABLE batches (  -- runs of sheets whose pages are in the cache
    assignment INTEGER NOT NULL REFERENCES assignments,
    path TEXT NOT NULL,
    pieces TEXT NOT NULL,
    size INTEGER NOT NULL
);
