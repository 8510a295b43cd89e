import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from skirmish.draw import fonts, proofing, text
from skirmish.draw.runs import runs

STYLE = text.Style(16)


@pytest.fixture
def surface():
    return pygame.Surface((300, 100))


def faults_of(draw):
    with proofing.proofing() as proof:
        draw()
    return proof.faults()


@given(st.text(st.characters(exclude_categories=()), max_size=40), st.integers(0, 200))
def test_any_text_is_drawn_inside_its_box(words, room):
    surface = pygame.Surface((300, 100))
    drawn = text.write(surface, words, Rect(0, 0, room, 30), STYLE)
    assert drawn.width <= max(room, text.width("…", STYLE))
    assert text.paragraph(surface, words, Rect(0, 0, room, 50), STYLE) <= 50


@given(st.text("ab W♠\n", max_size=80), st.integers(20, 200))
def test_wrapping_keeps_every_letter_within_the_width(words, room):
    lines = text.wrap(words, room, STYLE)
    assert all(text.width(line, STYLE) <= room for line in lines)
    assert "".join("".join(lines).split()) == "".join(words.split())


def test_a_huge_line_is_cut_short(surface):
    assert text.write(surface, "W" * 1_000_000, surface.get_rect(), STYLE).width <= 300


def test_suits_and_other_scripts_have_their_own_letters():
    pictures = {pygame.image.tobytes(text.render(each, STYLE), "RGBA") for each in "♠♥♦♣→日한א😀"}
    assert len(pictures) == 9


def test_text_survives_a_restart_of_pygame(surface):
    text.write(surface, "before", surface.get_rect(), STYLE)
    pygame.quit()
    assert text.write(surface, "after the restart", surface.get_rect(), STYLE).width > 0


def test_a_proof_finds_text_that_is_cut_or_off_the_surface(surface):
    narrow = Rect(0, 0, 30, 30)
    assert faults_of(lambda: text.write(surface, "Much too long", narrow, STYLE))
    assert faults_of(lambda: text.paragraph(surface, "a b c d e f g h", narrow, STYLE))
    assert faults_of(lambda: text.write(surface, "Off the edge", Rect(280, 0, 200, 30), STYLE))
    assert faults_of(lambda: text.paragraph(surface, "Below", Rect(0, 200, 200, 30), STYLE))
    assert not faults_of(lambda: text.write(surface, "A long name", narrow, STYLE, may_cut=True))


def test_a_proof_finds_overlaps_unless_they_are_covered(surface):
    box = Rect(0, 0, 200, 30)
    with proofing.proofing() as proof:
        text.write(surface, "first", box, STYLE)
        text.write(surface, "second", box, STYLE)
        assert proof.faults() == ["'first' overlaps 'second'"]
        proofing.cover(surface, box)
        text.write(surface, "third", box, STYLE)
    assert (proof.faults(), proof.text) == ([], "third")


@pytest.mark.parametrize("last", ["Orc 12.", "armour −1,", "skill +2"])
def test_a_number_stays_with_its_word(last):
    words = f"first {last}"
    assert text.wrap(words, text.width(words, STYLE) - 1, STYLE) == ("first", last)


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("דוד הגדול holds.", ["הגדול", " ", "דוד", " holds."]),
        ("שני צדדים (3 ימים).", [".(", "ימים", " 3) ", "צדדים", " ", "שני"]),
        ("Ann hits مُحَمَّد ١٢", ["Ann hits ", "١٢", " ", "مُحَمَّد"]),
        ("The hand of גלית: 10♥", ["The hand of ", "גלית", ": 10", "♥"]),
        ("It fells صلاح (35% chance)", ["It fells ", "صلاح", " (35% chance)"]),
        ("Ann felled דוד. שומר 2 bled", ["Ann felled ", "דוד", ". 2 ", "שומר", " bled"]),
        ("می\u200cخواهم", ["می\u200cخواهم"]),
    ],
)
def test_hebrew_and_arabic_run_leftward_in_words_that_stay_whole(line, pieces):
    assert [run.letters for run in runs(line, fonts.main_face(), bold=False)] == pieces


def test_a_wrapped_line_reads_the_way_of_its_passage():
    sentence = "The lead goes to אדום."
    _, name = text.wrap(sentence, text.width(sentence, STYLE) - 1, STYLE)
    assert [run.letters for run in runs(name, fonts.main_face(), bold=False)] == ["אדום", "."]


def test_the_first_hebrew_letter_is_on_the_right():
    picture, first = text.render("אב", STYLE), text.render("א", STYLE)
    right = picture.subsurface(first.get_rect(right=picture.width))
    difference = pygame.surfarray.array_alpha(right) - pygame.surfarray.array_alpha(first).astype(
        int
    )
    assert abs(difference).mean() < 2
    assert text.caret_at("אב", 0, STYLE) == picture.width


def test_arabic_letters_are_joined():
    def blobs(word):
        return len(
            pygame.mask.from_surface(text.render(word, text.Style(40)), 60).connected_components()
        )

    assert (blobs("سلم"), blobs("س\u200cل\u200cم")) == (1, 3)


def test_a_letter_that_no_shipped_font_has_is_looked_for_in_the_systems(monkeypatch, tmp_path):
    """FiraCode, which is otherwise only used for code, stands in for a font of the system's."""
    main, code, letter = fonts.main_face(), fonts.main_face(mono=True), "⌫"
    (tmp_path / "torn.ttf").write_text("no font")
    system = {"gone": tmp_path / "gone.ttf", "torn": tmp_path / "torn.ttf", "code": code}
    monkeypatch.setattr(fonts, "_installed", lambda bold: system)
    monkeypatch.setattr(fonts, "_installed_with", fonts._installed_with.__wrapped__)
    find = fonts.face_with.__wrapped__
    assert (find(letter, main, False), find("ก", main, False)) == (code, main)
