import io

from veldheer.records.decoding import FileText

GAME = b'[Event "?"]\n\n1. e4 e5 *\n\n'


class QuietPipe(io.RawIOBase):
    """Gives what it has in small parts, and would then wait for good."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        count = self._data.readinto(memoryview(buffer)[:1000])
        assert count, "it waits with text in hand"
        return count


def test_text_from_a_pipe_is_passed_on_before_more_is_awaited():
    """A read that waits for a full buffer would not hear a Ctrl-C between two of its parts."""
    data, text = GAME * 4000, ""
    chunks = iter(FileText(io.BufferedReader(QuietPipe(data))))
    while len(text) < len(data) - 100:
        text += next(chunks)
    assert data.decode().startswith(text)


def test_a_stream_needs_no_more_than_read():
    class Plain(io.BufferedIOBase):
        read = io.BytesIO(GAME * 100).read

    assert "".join(FileText(Plain())) == (GAME * 100).decode()
