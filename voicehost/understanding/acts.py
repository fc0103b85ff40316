"""What a clause can do. These are the tagger's labels, and scripts/corpus/README.md says what each means."""

from typing import Literal, get_args

# fmt: off
AnswerAct = Literal[
    "pick", "claim", "question", "open_question", "yes", "no", "maybe", "unimportant", "solved", "both_right",
    "half_right", "named",
]
EnquiryAct = Literal[
    "repeat", "spell", "word_meaning", "scores", "who_leads", "how_far", "cards_left", "duel_cards", "whose_turn",
    "who_is_playing", "last_answer", "explain", "recap", "what_is_missing", "did_i_get_it", "help", "how_to_play",
    "new_to_it", "which_games", "which_decks", "history", "phone_code", "slower", "faster", "louder", "quieter",
    "set_voice", "are_you_there", "farewell", "other_request", "pause", "more_time", "carry_on", "question_count",
    "time_allowed", "know_the_rules",
]
"""They make no move, and so work during a pause or a vote."""
MoveAct = Literal[
    "steal", "challenge", "nobody", "correction", "not_me", "pass", "hint", "hint_is_out", "ready", "did_not_count",
    "know_this_one", "object", "plea", "object_to_accepted", "misheard", "lets_play", "rematch", "one_more_card",
    "other_game", "everyone_is_in", "start_again",
]
"""The host makes these at once."""
CheckedAct = Literal[
    "give_up", "skip", "undo", "stop", "finish", "save_for_later", "switch_off", "last_card", "last_round", "join",
    "leave", "child", "adult", "age", "team", "teams", "give_points", "take_points", "set_score", "rename",
    "goes_first", "same_players", "same_again", "moderates", "split_team",
]
"""The host asks for the table's yes before it does these, as it does before it changes a rule."""
RuleAct = Literal[
    "printed_cards", "host_cards", "own_cards", "first_to", "card_count", "more_cards", "time_limit", "short_game",
    "long_game", "one_round", "endless", "no_timer", "timer_on", "timer_length", "childrens_cards", "easy_cards",
    "medium_cards", "hard_cards", "any_cards", "no_scoring", "scoring", "players_moderate", "host_moderates",
]
# fmt: on
Act = Literal["chatter", "dropped", AnswerAct, EnquiryAct, MoveAct, CheckedAct, RuleAct]

ACTS: tuple[Act, ...] = get_args(Act)
ANSWERS: frozenset[Act] = frozenset(get_args(AnswerAct))
ENQUIRIES: frozenset[Act] = frozenset(get_args(EnquiryAct))
RULES: frozenset[Act] = frozenset(get_args(RuleAct))
CHECKED: frozenset[Act] = frozenset(get_args(CheckedAct)) | RULES
ENDINGS: frozenset[Act] = frozenset(("stop", "finish", "save_for_later", "switch_off"))

KINDRED: tuple[frozenset[Act], ...] = (
    frozenset(("named", "correction")),
    frozenset(("object", "plea", "object_to_accepted")),
    frozenset(("pass", "give_up")),
    frozenset(("skip", "know_this_one")),
    frozenset(("misheard", "undo")),
    frozenset(("help", "how_to_play")),
)
"""To take one of these for another does little harm, so they are not rivals."""


def kin_of(act: Act) -> frozenset[Act]:
    return next((acts for acts in KINDRED if act in acts), frozenset((act,)))
