"""The particles and endings by which Japanese shows a verb's frame."""

from epsilon.language.grammar import Grammar, listed

_POSTPOSITIONAL = "つい よっ より よる よれ おい おけ おける とっ 対し 対する 関し 関する"
"""The verbs of compound postpositions: "について", "によって"."""
_HELPING = """おり おる おく おき くれ くれる き くる いく いき み みる しまう しまい しまっ
    もらい もらう もらっ いただき いただく"""
"""Verbs that, in this spelling, only add aspect or politeness to the one before."""

GRAMMAR = Grammar(
    passive_auxiliaries=listed("れ れる れれ られ られる られれ"),
    light_verbs=listed("する し さ せ すれ でき できる"),
    false_verbs=listed(f"{_POSTPOSITIONAL} {_HELPING}"),
    subject_markers=listed("が"),
    object_markers=listed("を"),
    oblique_markers=listed("に へ で と から まで より"),
)
