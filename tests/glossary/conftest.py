import pytest

MANUAL = """# Shaping

## Bannetons

However, a **banneton** is a cane basket that holds the dough while it rises (see Figure 2).
Dust the banneton with rye flour. Turn the banneton over. Dry the banneton in the sun.

Bakers press the dough flat and fold it in thirds. This step is called *degassing*.
Degassing takes a minute. After degassing, rest the dough.

couche
: A linen cloth that keeps long loaves apart.

Lay the couche on the bench. Fold the couche. Never wash the couche.

Set the relative humidity (RH) of the proofer. A high RH keeps the skin soft. Check the RH daily.
The trade-off is time. Each trade-off costs flavour. Every trade-off matters.
That tradeoff is small.
"""


@pytest.fixture
def manual(empty, folder):
    (folder / "bakery/shaping.md").write_text(MANUAL)
    empty.run("bakery")
    return empty
