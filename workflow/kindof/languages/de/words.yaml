# The words of German that kindof needs to know, in lower case and with spaces between.
# docs/languages.md says what each key is for.

head: last
inflected: n j
links: s es n en e er ens
stem_endings: en n e

common: der die das und ist von den zu mit sich auf für nicht eine dem auch
definite: der die das den dem des
indefinite: ein eine einer einen einem eines
possessives: seine seiner seinen seinem ihr ihre ihrer ihren ihrem unser unsere „
conjunctions: und oder sowie
negations: nicht nie niemals weder kein keine keinen keiner keines keinem
prepositions: von vom in im für mit zu zum zur aus an am auf bei ohne gegen nach
kinds: >
  art form sorte typ gattung familie ordnung gruppe rasse unterart variante beispiel name wort begriff
  bezeichnung ausdruck oberbegriff sammelbegriff stück
after_kinds: von für der des aus
not_in_terms: >
  andere anderen anderer anderes anderem solche solchen solcher solches solchem viele vielen vieler vieles
  vielem verschiedene verschiedenen verschiedener verschiedenes verschiedenem weitere weiteren weiterer
  weiteres weiterem eigene eigenen eigener eigenes eigenem bestimmte bestimmten bestimmter bestimmtes
  bestimmtem ganze ganzen ganzer ganzes ganzem sogenannte sogenannten sogenannter sogenanntes sogenanntem
  sonstige sonstigen sonstiger sonstiges sonstigem zahlreiche zahlreichen zahlreicher zahlreiches
  zahlreichem mehrere mehreren meisten
numbered: typ stufe grad klasse phase gruppe faktor
denials: nicht anti pseudo ex schein
vague_openings: >
  wichtig gut groß klein häufig selten bekannt berühmt bedeutend möglich erst letzt einzig ähnlich besonder
  beliebt
vague_nouns: >
  art weise ding sache teil zahl anzahl menge ergebnis folge beispiel form typ sorte grund ursache fall
  prozent name wort begriff bezeichnung

# As Universal Dependencies and TIGER, which spaCy follows, name them.
subject_relations: nsubj sb
conjunct_relations: conj cj

titles: herr frau
company_endings: ag gmbh kg
derivations: ung er in heit keit schaft chen lein ismus ist tum nis lich isch ig bar haft sam end d t
suffixes: >
  age ant anz arium at bold chen e ei el ent enz er erei ette eur euse heit ie ier ik in ion ismus ist ität
  itis ium ivum keit lein ler ling loge ment ner nis oge ologie om or ose sal schaft sel tum um ung ur wesen
prefixes: >
  ab an anti auf aus be bei durch ein ent er erz ex ge gegen haupt hinter miss mit nach neben über um un
  unter ur ver vor wider zer zu zwischen
