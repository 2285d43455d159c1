# The patterns of German. X is the hyponym and Y the hypernym; docs/languages.md has the notation.
# `precision` is the share of a pattern's matches that are right, as measured in docs/languages.md.

BE: ist|sind|war|waren
ADVERB: auch|also|heute|meist|meistens|oft|eigentlich|zunächst|ursprünglich|ebenfalls|damit|hingegen
MARK: ",|(|:|-|–"
EXAMPLE: etwa|beispielsweise|z.b.|bspw.|u.a.
BELONG: gehört|gehören|zählt|zählen

wie zum Beispiel:
  precision: 0.86
  templates:
    - Y MARK? wie EXAMPLE X+
    - Y MARK? wie zum|z. beispiel|b. X+
    - solche|solchen|solcher Y wie X+

wie:
  precision: 0.86
  templates:
    - Ys MARK? wie X+

zum Beispiel:
  precision: 0.79
  templates:
    - Y MARK EXAMPLE X+
    - Y MARK zum|z. beispiel|b. X+
    - beispiele|beispiel für Y sind|ist etwa? X+

darunter:
  precision: 0.79
  templates:
    - Ys MARK darunter|insbesondere|besonders|nämlich|namentlich|vorwiegend|hauptsächlich auch? X+
    - Ys MARK vor|unter allem|anderem X+

und andere:
  precision: 0.64
  templates:
    - X+ ,? und|oder|sowie in|mit|bei|von|an|auf|für|aus? viele|vielen|einige|einigen|alle|allen|ein|eine|einem|einer? andere|anderen|anderer|anderes|weitere|weiteren|sonstige|sonstigen Y
    - X+ ,? und|oder ähnliche|ähnlichen|verwandte|verwandten Y

gehört zu:
  precision: 0.71
  templates:
    - S BELONG ADVERB? zu Ys
    - zu Ys BELONG unter? anderem? auch|etwa|beispielsweise? zum? beispiel? X+

ist ein:
  precision: 0.5
  defines: true
  templates:
    - S BE ADVERB? Ya+

ist der:
  precision: 0.29
  defines: true
  templates:
    - S BE ADVERB? Ythe+

ist eines der:
  precision: 0.86
  defines: true
  templates:
    - S BE ADVERB? eines|einer|eine|eins von? Ys

ist eine Art:
  precision: 0.64
  defines: true
  templates:
    - S BE ADVERB? KIND von|für? Y+
    - X ,|( eine KIND von? Y

bezeichnet:
  precision: 0.64
  defines: true
  templates:
    - als X+ bezeichnet man Y
    - als X+ wird|werden Ya+
    - unter X versteht man Y

Apposition:
  precision: 0.29
  defines: true
  templates:
    - X ,|( ein|eine|einem|einer|einen Y<

genannt:
  precision: 0.57
  templates:
    - Y namens X
    - Y ,|( ADVERB? X genannt
    - Y nennt man ADVERB? X+
