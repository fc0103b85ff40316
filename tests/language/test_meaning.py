import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from tests.support.table import meaning
from voicehost.games.gomental.cards import OddCard
from voicehost.games.gomental.connections import ConnectionJudge
from voicehost.judge.meaning import MODELS, load_meaning
from voicehost.judge.meaning.packing import Query
from voicehost.judge.meaning.pieces import UnigramTokenizer
from voicehost.models.catalogue import catalogue, installed

needs_models = pytest.mark.skipif(not all(map(installed, MODELS)), reason="run `voicehost models get`")


@pytest.fixture(scope="module")
def models():
    return meaning()


def install_zeros(folder, name):
    (folder / name).mkdir()
    for file in catalogue()[name].files:
        (folder / name / file.name).touch()
        os.truncate(folder / name / file.name, file.size)


def link_to_installed(folder, name):
    (folder / name).mkdir()
    for file in catalogue()[name].files:
        (folder / name / file.name).symlink_to(installed(name) / file.name)


def rulings(judge, *sayings):
    card = OddCard(id="", items=("Zeus", "Mars", "Venus", "Juno"), odd="Zeus", connection="Roman gods")
    card = replace(card, accept=("Planets",))
    return [judge.rule(card, said).got for said in sayings]


def test_no_models_is_no_error(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    assert (load_meaning().embedder, load_meaning().judge, caplog.messages) == (None, None, [])


@pytest.mark.parametrize("size", [10, None], ids=["cut short", "other contents"])
def test_a_damaged_embedder_is_named_once_and_judging_goes_on(size, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    for name in MODELS:
        install_zeros(tmp_path, name)
    if size:
        os.truncate(tmp_path / "minilm" / "tokenizer.json", size)
    loaded = load_meaning()
    assert rulings(ConnectionJudge(loaded), "they're gods of the romans", "they're roman gods") == ["unsure", "right"]
    (warning,) = caplog.messages
    assert "tokenizer.json" in warning and "voicehost models get minilm" in warning
    assert (loaded.embedder, loaded.judge) == (None, None)


@needs_models
def test_a_model_that_goes_bad_in_play_is_named_once_and_judging_goes_on(tmp_path, monkeypatch, caplog):
    for name in MODELS:
        link_to_installed(tmp_path, name)
    monkeypatch.setenv("VOICEHOST_MODELS", str(tmp_path))
    loaded = load_meaning()
    judge = ConnectionJudge(loaded)
    assert rulings(judge, "they're gods from ancient rome") == ["right"]
    (tmp_path / "judge" / "model.safetensors").unlink()
    (tmp_path / "judge" / "model.safetensors").touch()
    assert rulings(judge, "they're gods of the romans", "they're roman gods") == ["unsure", "right"]
    (warning,) = caplog.messages
    assert "model.safetensors" in warning and "voicehost models get judge" in warning
    assert loaded.judge is None


@needs_models
def test_vectors_are_units_that_go_by_meaning(models):
    said, same, other = vectors = models.embedder.embed(["baby animals", "young creatures", "chess pieces"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1], abs=1e-5)
    assert said @ same > said @ other + 0.25


@needs_models
def test_a_vector_does_not_depend_on_its_batch_or_thread(models):
    texts = ["chess pieces", "a much longer sentence about volcanoes", "oz"]
    fresh = load_meaning().embedder
    with ThreadPoolExecutor(3) as pool:
        alone = np.concatenate(list(pool.map(lambda text: fresh.embed([text]), texts)))
    assert np.array_equal(alone, models.embedder.embed(texts))


@needs_models
def test_a_saying_is_judged_alike_whatever_ideas_are_asked_about(models):
    back, said = "the plane was parked on the runway.", "was it on the ground"
    alone, with_ideas = (models.judge.chances(back, Query(said, ideas=ideas)) for ideas in ((), ("it was parked",) * 2))
    assert alone.of == pytest.approx(with_ideas.of, abs=0.02)
    assert with_ideas.ideas[0] == pytest.approx(with_ideas.ideas[1], abs=0.02)


@needs_models
def test_pieces_agree_with_the_tokenizers_library():
    pieces = UnigramTokenizer(installed("nli") / "tokenizer.json")
    from_library = [95029, 280, 268, 15924, 1294, 15485, 260, 1794, 533, 34972, 507, 100868, 54783]
    assert pieces.encode("Zoë's café costs £3.50 — naïve 日本 😀") == from_library


@needs_models
@pytest.mark.parametrize("text", ["", "\x00", "\udc80", "[SEP]", "word " * 50_000, "x" * 50_000], ids=range(6))
def test_any_text_gets_an_answer(models, text):
    assert np.isfinite(models.embedder.embed([text])).all()
    assert sum(models.judge.chances(text, Query(text, text, (text,))).of.values()) == pytest.approx(1, abs=1e-4)


@needs_models
def test_an_empty_batch_keeps_its_shape(models):
    assert models.embedder.embed([]).shape == (0, 384)
