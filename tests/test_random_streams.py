import numpy as np
import pytest

from lemmacheck import always, claim
from lemmacheck.evaluation.backends.base import Arguments
from lemmacheck.evaluation.evaluator import Call
from lemmacheck.random_streams import RewindableStream, create_generator, is_unused


def test_keys_that_seed_sequence_would_confuse_give_different_streams():
    keys = [
        (42,),
        (42, 0),
        (42, 0, 0),
        (0, 42),
        ("42",),
        (4, 2),
        (42, ""),
        (42 + 2**32,),
        (42, 1),
        ("a", "b"),
        ("a,b",),
    ]
    assert len({create_generator(key).random() for key in keys}) == len(keys)


def test_a_key_replays_its_stream():
    np.testing.assert_array_equal(*(create_generator((0, "lemma-1", 3)).random(5) for _ in range(2)))


def test_any_use_of_a_generator_is_detected():
    assert is_unused(create_generator((0,)))
    for use in (lambda rng: rng.random(), lambda rng: rng.integers(2, dtype=np.uint8), lambda rng: rng.spawn(1)):
        use(rng := create_generator((0,)))
        assert not is_unused(rng)


@pytest.mark.parametrize("spawns_generator", [False, True])
def test_a_rewound_stream_repeats_the_seeded_one(make_evaluator, spawns_generator):
    @claim("draws")
    def check_draws(rng, size):
        return always((rng.spawn(1)[0] if spawns_generator else rng).random(size)) <= 1

    evaluator = make_evaluator(check_draws)
    stream, expected = RewindableStream(("key",)), evaluator.evaluate_call(Call({}, ("key",), 5)).left.value
    for _ in range(3):
        assert np.array_equal(evaluator.backend.evaluate_single(Arguments({}, stream.rewind(), 5)).left.value, expected)
