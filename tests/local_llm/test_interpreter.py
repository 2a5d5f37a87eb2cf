import pytest

from mafiazoo.agents.interpreter import BUILT_IN
from mafiazoo.agents.llm.interpreter import ModelInterpreter
from mafiazoo.prompts import hear
from mafiazoo.rules import Act, Move
from mafiazoo.rules.text.legality import read_legal_move
from support.model_seats import first_speech


@pytest.mark.full
def test_a_real_model_reads_and_words_a_speech_and_is_paid_once(local_model):
    view = first_speech().view(0)
    model = ModelInterpreter(
        f"smollm2@{local_model}", None, {"max_chars": 60, "temperature": 0, "timeout": 900}
    )
    said, meant = Move("say", text="I think Bo is lying."), Move("say", acts=(Act("accuse", (1,)),))

    heard, worded = model.hear(view, said), model.speak(view, meant, BUILT_IN)

    # So small a model may misread. Its reply must still be well formed, and its acts legal.
    assert [(call.purpose, call.format, call.truncated) for call in model.journal.calls] == [
        ("reading", "schema", False),
        ("wording", "schema", False),
    ]
    assert '"acts"' in model.journal.calls[0].reply and read_legal_move(view, heard).text == said.text
    assert hear(view, worded).acts == worded.acts == meant.acts
    assert (model.hear(view, said), model.speak(view, meant, BUILT_IN)) == (heard, worded)
    assert len(model.journal.calls) == 2
