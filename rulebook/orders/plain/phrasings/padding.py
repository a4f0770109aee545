"""What may come before an order, inside it, between two and after one, and changes nothing."""

_WHENEVER = """
    please/pls/plz/now/also/again/asap/immediately/instead/just/hereby/kindly/quietly/quickly
  | as well | [for] this turn | for now | for [the] time being | this time | from now on
  | going forward | henceforth/meanwhile | in the meantime | right/straight away
  | as soon as possible | as planned/usual/before/agreed
  | on its/her/their own | by itself/herself/themselves | alone/together | on the way
"""
_LABELS = (
    "orders/order/moves/builds/building/movement/movements/production/construction/diplomacy"
    "/fleets/shipyard/yard/shopping/shipyards/other/misc/purchases/status/messages/tactics"
)
_ROLE = """(
    as [a/an/the] garrison/guard/lookout/feint/escort/backup/reserve/gift
  | for [a/some] [home] (
        look/peek/defence/defense/supplies/repairs/protection/safety/backup/cover/replacements
      | it/them | look around/round
    )
)"""

OPENING = f"""[
    {_WHENEVER} | ,/:/- | p . s . | next/well , | {_LABELS} [# {{_:number}}] :
  | ok/okay/right/so/and/plus/then/first/finally/lastly/oh/ps/yes/fine/alright/anyway/um/actually
  | sure/yeah/yep/great/good/gonna/likewise/secondly/firstly | second/third/last , | in the end
  | accordingly/additionally/reckon | in addition | one more thing | {_ROLE} , | i meant | make that
  | hi/hello/hey/dear/morning/evening [{{_:greeted}}] ,/-/: | hi/hello/hey/thanks/sorry
  | new ships :/- | go on then | [for] turn {{_:this_turn}} [orders] | have | [its] time [to]
  | i/we (will/shall | want/need/wish [to] | would [also] like [to]) | ill/lets | let us
  | id/wed like [to] | (i am | im | we are | were) going to | go ahead and
  | can/could/would/will you {{request=of}} | can/could i/we {{request=for}}
]*"""

# This says whom "it" is in the order that follows: "take Wyvern out of First Fleet and send it".
TAKING = "take/pull/get/detach/split {ships:stated} [out/off] [,] and"

# Round the parts of a phrasing that may come in any order. Nothing here may say who, where or
# whether: "they", "from" and "would" all change an order.
FILLER = f"""[
    {_WHENEVER} | :/-/=/' | as follows | , please | i/we/ill/lets/let/me/us/the/my/our/to
  | im/am/is/are {{_:before_verb}} | be/will/shall/should/must/can/want/need/needs
  | has/have to | had better
  | will/shall/should/must/can all/both | are all/both {{_:before_verb}}
  | (id/wed | would | should) [also/really] like/love/rather | happy/pleased/glad
  | gonna/wanna | going to | go ahead and
  | up/out/over/on/off/back/down/along/across/straight/right/directly/simply/still/around/round
  | then/politely
]*"""

JOINING = r"( ,/and/then/but/plus/while/-/\( | , and/then/but/while )"

_PURPOSE = (
    "explore/scout/claim/take/capture/seize/grab/colonise/colonize/occupy/settle/secure/guard"
    "/protect/garrison/look/see/check/have/survey/investigate/keep/cover/hold/defend/get/find"
    "/watch/help/support/reinforce/retake/attack/meet/join/save/raise/make/replace/deal/free/pay"
    "/stay/wait/repair/refit/resupply/block/stop/fill/kill/destroy/mind/screen/intercept/catch/hunt/relieve/rejoin/be"
)
_ON_ARRIVAL = (
    f"~{_PURPOSE}/fight [it/them/there/the/that/a/an/system/place/look/around/round/position"
    "/out/back/eye/what/whats/is/on/things/ground]* [for {_:hex}]"
)
CLOSING = rf"""[
    {_WHENEVER} | ,/-/\) | for me | would/will you | lol/haha/mate/tho/though/then/today
  | too/politely/naturally | for scrap | in orbit | with immediate effect | of course
  | at all costs | for [a] [one] [more] turn | for a bit/while | until further notice
  | next {{_:stop}}
  | with [all] (the/my (change/money/rest/cash/savings/leftovers | rest of the/my money)
               | (whats | what is) left [over])
  | (thanks/thx/ta/cheers/regards | thank you | many thanks) [, | {{_:greeted}}]*
  | [\(] because/cos/since/so {{remark:reason}} | to {_PURPOSE} {{remark:purpose}}
  | and {_ON_ARRIVAL} {{remark:nothing}} | {_ROLE}
  | ,/-/\( {{remark:aside}}
]*"""

# What goes round the ships when they come before their verb.
BEFORE_SUBJECT = "[have/let/tell/order/get/send/use/ask]"
AFTER_SUBJECT = "[:/,/-] [please] [will/should/must/shall/can/to | is/are/needs/need to] [also]"
