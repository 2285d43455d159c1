# The words of English that kindof needs to know, in lower case and with spaces between.
# docs/languages.md says what each key is for.

head: last
inflected: n

common: the of and to a in is that it for was with as on be by
definite: the
indefinite: a an another
possessives: its their his her our
genitives: >
  's ’s
conjunctions: and or
negations: n't neither never no none nor not n’t
prepositions: against at by due for from in of on to with without
of: of
kinds: >
  brand breed category class example family form genre genus group kind name order piece sort species style
  subspecies term type variety word
after_kinds: of for
not_in_phrases: including called named
not_in_terms: >
  above certain different entire few following former latter many more most other own particular same
  several such various whole
numbered: category chromosome class factor grade group level phase stage type
denials: anti ex non pseudo
vague_openings: >
  additional appropriate best better biggest common effective famous first further good great important
  largest last main major only popular possible potential present previous rare recent related serious
  significant similar specific standard useful well
vague_nouns: >
  bit case cause example form kind lot matter number one other others part percent range reason result sort
  thing type use variety way
collectives: group series set

# As Universal Dependencies, spaCy and WaCky name them.
subject_relations: nsubj sbj sub
conjunct_relations: conj coord

titles: mr. mr ms. ms mrs. mrs
company_endings: corp. corp co. co
derivations: ing er or ist ism ion ation ment ness ity ship ry s ian y
suffixes: >
  acy ade age al an ance ancy ant arian arium ary ate ation cide cracy cy dom ee eer ence ency ent er ery
  ese ess ette graph graphy hood ia ian ic ics ide ine ing ion ism ist ite itis ity ium let ling logy ment
  meter ness oid oma or osis ry ship sion th tion tude ure
prefixes: >
  anti auto bi bio co counter de di dis ex hyper in inter micro mis mono non over poly pre pro re sub trans
  tri un
