"""The particles and endings by which Japanese shows a verb's frame."""

from epsilon.language.grammar import Grammar, listed

GRAMMAR = Grammar(
    passive_auxiliaries=listed("れ れる れれ られ られる られれ"),
    light_verbs=listed("する し さ せ すれ でき できる"),
    # The verbs of compound postpositions: "について", "によって", "において", "に対して".
    false_verbs=listed("つい よっ より よる おい おけ 対し 対する 関し 関する"),
    subject_markers=listed("が"),
    object_markers=listed("を"),
    oblique_markers=listed("に へ で と から まで より"),
)
