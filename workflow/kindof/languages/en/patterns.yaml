# The patterns of English. X is the hyponym and Y the hypernym; docs/languages.md has the notation.
# `precision` is the share of a pattern's matches that are right, as measured in docs/discovery.md.

BE: is|are|was|were
ADVERB: also|still|now|often|usually|generally|actually|just|really|simply|both
MARK: ",|(|:|-|–|—"

such as:
  precision: 0.72
  templates:
    - Y MARK? such as X+
    - such Y as X+

including:
  precision: 0.5
  templates:
    - Y MARK? including|especially|particularly|notably|mostly|mainly|namely X+

include:
  precision: 0.43
  templates:
    - Y include X+

for example:
  precision: 0.4
  templates:
    - Y MARK? e.g.|e.g|eg ,? X+
    - Y MARK? for example|instance ,|:? X+
    - examples|example|types|kinds of Y is|are|include :? X+

like:
  precision: 0.64
  templates:
    - Y ,|(? like X+

and other:
  precision: 0.7
  templates:
    - X+ ,? and|or any|some|many|several|most|various|all? other Y
    - X+ ,? and|or similar|related Y
    - X+ ,? as well as other Y

unlike other:
  precision: 0.73
  templates:
    - like|unlike most|many|all|some? other Y , X
    - Y other than X+

is a:
  precision: 0.54
  defines: true
  templates:
    - S BE ADVERB? Ya+
    - X ,|(? which|that|who BE ADVERB? Ya+

is the:
  precision: 0.4
  defines: true
  templates:
    - S BE ADVERB? Ythe+
    - X ,|(? which|that|who BE ADVERB? Ythe+

is one of:
  precision: 0.68
  defines: true
  templates:
    - S BE ADVERB? one|any|some of Y

is a kind of:
  precision: 0.72
  defines: true
  templates:
    - S BE ADVERB? KIND of|for Y+
    - X ,|( a|an KIND of Y

apposition:
  precision: 0.48
  defines: true
  templates:
    - X ,|( a|an|another Y<

called:
  precision: 0.74
  templates:
    - Y ,? called|named X+
    - Y ,? known as X+
