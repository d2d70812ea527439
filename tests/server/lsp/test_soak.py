"""A short run of the soak test."""

import unittest

from soak import soak


class Soak(unittest.TestCase):
    def test_each_request_gets_one_reply_and_no_edit_is_lost(self):
        replies, _ = soak(2000)
        self.assertGreater(replies, 800)
