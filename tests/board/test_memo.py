import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from skirmish.board.memo import Memo


def test_a_full_memo_drops_only_its_oldest_entries():
    asked = []
    memo = Memo(lambda n: asked.append(n) or -n, limit=8)
    assert [memo[n] for n in (*range(9), 2, 8)] == [-n for n in (*range(9), 2, 8)]
    assert list(memo) == [2, 3, 4, 5, 6, 7, 8] and asked == list(range(9))


@pytest.mark.parametrize("limit", [1, 2, 3, 10])
def test_a_memo_keeps_to_its_limit_even_when_entries_need_each_other(limit):
    memo = Memo(lambda n: n and memo[n - 1] + 1, limit)
    assert memo[30] == 30 and 0 < len(memo) <= limit


def test_threads_can_share_a_memo_that_keeps_filling_up():
    memo, interval = Memo(str, limit=16), sys.getswitchinterval()

    def read(first):
        return all(memo[n] == str(n) for n in range(first, first + 20_000))

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as threads:
            assert all(threads.map(read, (0, 5, 50_000)))
    finally:
        sys.setswitchinterval(interval)
