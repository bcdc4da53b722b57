"""English words that any subject uses, and that seldom belong in its terms."""

_MODIFIERS = """
    able above accurate actual additional adequate aforementioned alternative apparent appropriate
    approximate arbitrary associated available aware bad below best better big brief broad careful
    clear comparable complete comprehensive considerable consistent convenient correct corresponding
    crucial current decreased described desirable desired detailed different difficult distinct
    diverse dramatic due earlier easy effective efficient enormous entire equal essential eventual
    exact excellent excessive existing expected extensive extra extreme famous favourable favorable
    fifth final first following fourth frequent further future general given good great greater
    greatest helpful higher highest huge identical immediate important impossible improved
    inappropriate incorrect increased increasing individual initial insufficient interesting
    involved key known large larger largest last later latest likely limited little longer lower
    lowest main major marked mentioned mere minor modest multiple necessary needed new newer next
    nice notable noticeable novel numerous observed obtained obvious old older ongoing optional
    ordinary original overall particular past plausible poor popular possible potential powerful
    practical preceding precise preliminary present previous principal prior probable promising
    proper proposed provided rapid real reasonable recent reduced related relevant remaining
    remarkable reported requested required respective resulting satisfactory second selected
    separate serious severe shorter significant similar simple slight small smaller smallest sole
    special specific specified straightforward striking strong subsequent substantial successful
    sufficient suitable supplied third total traditional true typical underlying unexpected unique
    unknown unlikely unnecessary unusual used useful usual valuable varied varying vast whole wide
    worse worst wrong
"""
_NOUNS = """
    ability absence account addition advance advantage aim amount answer appendix aspect attempt
    attention author basis beginning behalf benefit bit bunch case chance change chapter choice
    combination comparison concern conclusion consequence consideration context contrast couple
    course day deal decade decrease degree description detail difference difficulty disadvantage
    discussion drawback effort end evidence example exception existence experience explanation
    extent fact favor favour figure finding focus goal half help idea impact implication importance
    improvement increase insight instance interest introduction issue kind lack lot majority manner
    matter meaning means moment month need note notion number observation occasion one opportunity
    order outcome overview paper paragraph part people percent piece place plenty point portion
    possibility presence problem progress purpose question range reader reason regard remainder
    respect rest result role sake section sense series set situation sort stuff study subsection
    success summary table thanks thesis thing time today topic total type understanding use variety
    view way week work year
"""

VAGUE_WORDS = frozenset((_MODIFIERS + _NOUNS).split())
