"""Plays bots against each other without a server, for `gofish league` and `gofish arena`.

A *competitor*, which users know as an entry, is a bot that takes part. The `schedule` is a list of *matches*, each a
few deals with the same competitors in the same seats. The `referee` plays a match, and gets each ask from the
competitor's own process (`processes` is this end of the pipe, and `child` the other). A competitor is imported afresh
for every match, so a match's result depends neither on which process played it nor on what ran before. That lets the
`runner` play matches on all cores, and still add them to the `standings` as if they had been played in order.
"""
