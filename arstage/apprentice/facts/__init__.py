"""Everything that a rule may ask about. A rule can use facts up to the scope of what it concludes."""

from dataclasses import replace

from arstage.apprentice.facts import of_the_moment, of_the_picture, of_the_spot

PICTURE, MOMENT, SPOT = range(3)
FACTS = {
    phrase: replace(fact, scope=scope)
    for scope, module in enumerate((of_the_picture, of_the_moment, of_the_spot))
    for phrase, fact in module.FACTS.items()
}
