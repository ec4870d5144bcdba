"""Holds the package's answers to what is known of the game."""

import doctest
import io
import os
import pickle
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path
from unittest import mock

import pandas as pd

import negative
from negative import Value, _boards, _claims, _tables, _value

EXTENSION = 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))'


class Docstrings(unittest.TestCase):
    def test_their_examples_run(self) -> None:
        for module in negative, _boards, _claims, _tables, _value:
            results = doctest.testmod(module)
            self.assertEqual((results.failed, results.attempted > 0), (0, True), module)


class Values(unittest.TestCase):
    def test_arithmetic(self) -> None:
        star, up, switch = Value("*"), Value("^"), Value("{2|0}")
        self.assertEqual(str(star + star), "0")
        self.assertEqual(str(1 - switch), "+-1")
        self.assertEqual(str(-up), "v")
        self.assertEqual(str(switch - Value("-1/2") + Fraction(1, 2)), "{3|1}")
        self.assertEqual(str(-3 * up + "*"), "v3*")
        self.assertEqual(str(sum([Value("+-1"), Value("+-1"), Value("^<2>")])), "^<2>")
        self.assertEqual(Value("{0,*|\n0}"), Value("↑∗"))

    def test_the_order_is_partial(self) -> None:
        star = Value("*")
        self.assertEqual([star < 0, star <= 0, star == 0, star >= 0, star > 0], [False] * 5)
        self.assertTrue(star.confused_with(0))
        self.assertTrue(0 < Value("^") < Fraction(1, 1024))
        self.assertTrue(Value("^<2>") > Value("Tiny(2)") >= "Tiny(2)")

    def test_equal_values_are_one_key(self) -> None:
        self.assertEqual(len({Value("{0|1}"), Value("1/2"), Value(0.5), Fraction(1, 2), 0.5}), 1)
        self.assertEqual({"*": 1}[Value("{0|0}")], 1)  # type: ignore[index]
        self.assertNotEqual(Value("*"), "no value")
        self.assertEqual(pickle.loads(pickle.dumps(Value("^*"))), Value("^*"))

    def test_properties(self) -> None:
        hot = Value("{2|-1}")
        self.assertEqual((hot.temperature, hot.mean), (Fraction(3, 2), Fraction(1, 2)))
        self.assertEqual((hot.left_stop, hot.right_stop, hot.outcome, hot.atomic_weight), (2, -1, "N", None))
        self.assertEqual((Value("1^^").reduced, Value("^^").atomic_weight, Value("*").birthday), (1, 2, 1))
        self.assertEqual(hot._repr_latex_(), r"$\{2 \mid -1\}$")
        self.assertEqual(float(Value("-3/8")), -0.375)
        self.assertRaises(TypeError, float, hot)

    def test_bad_text_is_refused_and_harms_nothing(self) -> None:
        for text in "{2|", "", " ", "#", "1 # 2", "\ufeff", "1\n2", "1 < 2", "1/3", "-", "--help":
            with self.subTest(text), self.assertRaises(negative.InputError) as caught:
                Value(text)
            self.assertNotRegex(str(caught.exception), "^(line|negative)")
        self.assertEqual(Value("41") + 1, 42)


class Boards(unittest.TestCase):
    def test_a_solution_has_typed_fields(self) -> None:
        solved = negative.solve("aabb")
        self.assertEqual((solved.board, solved.outcome, solved.value, solved.mean), ("AABB", "N", Value("*"), 0))
        self.assertEqual([(move.column, move.board) for move in solved.alice_moves or ()], [(1, "-BBB")])
        self.assertEqual(negative.solve(19).board, "AABB")
        self.assertEqual(negative.solve("AB\nBA").board, "AB/BA")
        self.assertEqual(negative.solve("AA", bidding=True).bidding, Fraction(5, 8))
        self.assertIsNone(negative.solve("A", rules="partisan-misere").value)
        self.assertEqual(negative.solve("A").outcome, "L")

    def test_bad_input_has_the_programs_message(self) -> None:
        self.assertRaisesRegex(negative.InputError, 'board "AXB"', negative.solve, "AXB")
        self.assertRaisesRegex(negative.InputError, 'board "board"', negative.solve, "board")
        self.assertRaisesRegex(negative.InputError, "impartial", negative.solve, "A", rules="impartal")

    def test_pictures(self) -> None:
        self.assertIn("<svg", negative.solve("AB").board._repr_svg_())
        self.assertNotEqual(negative.draw("AB", line="bob").svg, negative.draw("AB", line="alice").svg)
        self.assertNotEqual(negative.draw("AB", moves=["r1c1"]).svg, negative.draw("AB").svg)
        self.assertIn(r"$\pm1$", negative.solve("AB")._repr_markdown_())


class Claims(unittest.TestCase):
    def test_check(self) -> None:
        verdict = negative.check(EXTENSION, given="lowest(x) && good", define={"good": "wins_first(x)"}, up_to=8)
        self.assertEqual((verdict.verdict, verdict.counterexamples, bool(verdict)), ("refuted", 3, False))
        self.assertEqual((verdict.smallest, verdict.bindings), ("BABABB", {"x": "BABABB"}))
        self.assertIsInstance(verdict.smallest, negative.Board)
        self.assertEqual(verdict.by_size[5].counterexamples, 1)
        self.assertTrue(negative.check("-squares(x) < 0", over=["AB", "AB/BA"]))
        self.assertTrue(negative.check(total="1", terms=[2, 4, 8], up_to=3))
        self.assertEqual(negative.check("squares(x) == 9", from_=9, up_to=9, sample=5).verdict, "unrefuted")

    def test_a_bad_claim_has_the_programs_message(self) -> None:
        with self.assertRaisesRegex(negative.InputError, r'(?s)^claim, column 1: unknown function "outcom".*\^'):
            negative.check('outcom(x) == "L"', up_to=3)
        with self.assertRaisesRegex(negative.InputError, "upt"):
            negative.check("true", upt=3)  # type: ignore[call-arg]

    def test_prove(self) -> None:
        proof = negative.prove("value(reverse(x)) == value(x)", up_to=6)
        self.assertEqual((proof.status, bool(proof), proof.check.tested), ("proved", True, 126))
        self.assertEqual(repr(negative.prove("wins_first(x)", up_to=6)), "Proof(status='refuted', smallest='B')")

    def test_repair(self) -> None:
        repairs = negative.repair('outcome(repeat("B", n)) == "P"', rules="impartial", up_to=30, best=1)
        self.assertIn("refuted", repairs.summary)
        self.assertTrue(
            negative.check('outcome(repeat("B", n)) == "P"', given=repairs[0].given, rules="impartial", up_to=30)
        )
        needless = negative.repair("squares(x) > 0", up_to=6)
        self.assertEqual((needless, "holds" in needless.summary), ([], True))


class Tables(unittest.TestCase):
    def test_columns_have_their_types(self) -> None:
        rows = negative.tabulate("mean(x)", v="value(x)", k="grade(x)", won="wins_first(x)", each=True, up_to=5)
        self.assertEqual(list(rows.columns)[5:], ["mean(x)", "mean(x)_exact", "v", "k", "won"])
        self.assertEqual([str(rows[name].dtype) for name in ("mean(x)", "k", "won")], ["float64", "int64", "bool"])
        self.assertEqual([value.mean for value in rows.v], list(rows["mean(x)_exact"]))
        self.assertEqual(list(rows.won), list(~(rows.v <= 0)))
        self.assertEqual(set(rows.v - rows.v), {0})
        counted = negative.tabulate(v="value(x)", up_to=5)
        self.assertEqual(counted.groupby("v").cases.sum().to_dict(), rows.v.value_counts().to_dict())

    def test_a_column_of_values_works_in_pandas(self) -> None:
        rows = negative.evaluate(["AB", "AAAA", "B", "AABB", "BA", "A"], v="value(x)")
        self.assertEqual(list(map(str, rows.sort_values("v").v)), ["-1", "1", "2", "*", "+-1", "+-1"])
        self.assertEqual(list(map(str, -rows.v + rows.v.shift())), ["None", "{-1|-3}", "3", "-1*", "+-(1*)", "{0|-2}"])
        self.assertEqual((rows.v.sum(), rows.v.max(), rows.v.idxmax()), (Value("2*"), 2, 1))
        self.assertRaisesRegex(ValueError, "not comparable", rows.v.min)
        self.assertEqual(rows.groupby("squares").v.sum().to_dict(), {1: 0, 2: 0, 4: Value("2*")})
        self.assertEqual(list(rows[rows.v == "+-1"].board), ["AB", "BA"])
        self.assertEqual(len(rows.merge(rows, on="v")), 8)
        self.assertEqual(str(rows.groupby("squares").v.agg(len).dtype), "int64")
        pd.testing.assert_frame_equal(pd.read_parquet(io.BytesIO(rows.to_parquet())), rows)

    def test_grouping_by_values_does_not_sort_them_by_the_program(self) -> None:
        rows = negative.tabulate(v="value(x)", each=True, up_to=8)
        with mock.patch.object(_value, "calculate", wraps=_value.calculate) as calculate:
            self.assertEqual(rows.groupby(["squares", "v"]).size().sum(), 510)
            self.assertEqual(rows.groupby("squares").v.value_counts().sum(), 510)
            self.assertEqual(pd.crosstab(rows.v, rows.squares).to_numpy().sum(), 510)
        self.assertLess(calculate.call_count, rows.v.nunique())

    def test_evaluate_keeps_order_repeats_and_index(self) -> None:
        boards = pd.Series(["AB/BA", "b", "ring:AAB", "AB/BA", "A" * 70], index=list("vwxyz"))
        rows = negative.evaluate(boards, blacks='count(x, "A")')
        self.assertEqual(rows.blacks.to_dict(), {"v": 2, "w": 0, "x": 2, "y": 2, "z": 70})
        self.assertEqual(list(negative.evaluate(iter(["BB"]), g="grundy(x)", rules="impartial").board), ["BB"])
        self.assertEqual(list(negative.evaluate(["AB", 13], v="value(x)").board), ["AB", "BAB"])  # type: ignore[list-item]
        self.assertEqual(list(negative.evaluate([], v="value(x)").v), [])

    def test_what_is_undecided_is_missing(self) -> None:
        with self.assertWarnsRegex(negative.CaveatWarning, "x = A:"):
            rows = negative.evaluate(
                ["A", "AB"], b='at(x, 1) == "B"', k='-3 % count(x, "B") - 1', m='1 / count(x, "B")', n1="1"
            )
        self.assertEqual(rows[["b", "k", "m", "m_exact", "n1"]].isna().sum().tolist(), [1, 1, 1, 1, 0])
        self.assertEqual(rows.loc[1, ["b", "k", "m"]].tolist(), [True, -1, 1.0])

    def test_rows_that_would_not_match_their_boards_are_refused(self) -> None:
        self.assertRaises(negative.InputError, negative.evaluate, ["A", "", "B"], v="value(x)")
        self.assertRaises(negative.InputError, negative.evaluate, ["AB"], v="squares(x) + n")
        self.assertRaisesRegex(negative.InputError, "row 2", negative.evaluate, ["A", "AXB"], v="value(x)")
        self.assertRaises(TypeError, negative.evaluate, "AAB", v="value(x)")
        self.assertRaisesRegex(TypeError, "upto is no flag", negative.tabulate, "x", upto=3)


class Datasets(unittest.TestCase):
    def test_a_sweep_is_run_queried_and_asked(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "sweep.toml").write_text('sweep = [{family = "polyominoes", up_to = 5, values_up_to = 5}]')
        data = negative.run(folder / "sweep.toml", folder / "Zoë's [1], data")
        rows = data.tabulate(v="value(x)", each=True, over="polyominoes")
        same = data.sql(
            "SELECT v = value AS same FROM rows JOIN boards USING (rules, shape_name, number)", rows=rows
        ).same
        self.assertEqual((len(same), same.all()), (2 + 4 + 2 * 8 + 5 * 16 + 12 * 32, True))
        self.assertEqual(data.check("squares(x) <= 5 || wins_first(x)", over="polyominoes").up_to, 5)
        self.assertEqual(data.solve("AB").value, Value("+-1"))
        self.assertRaises(negative.InputError, negative.Dataset, os.fspath(folder))
