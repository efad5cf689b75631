"""The rows for the latency part. Each says how many interactions it covers."""

from statistics import median, quantiles

ORDINARY, AT_THE_LIMITS = 0.025, 0.1  # the targets for a p99
CHARTS = {"/odds", "/stats"}
GROWN = 1.5  # times as long as the small server's reply


def ms(seconds):
    return f"{seconds * 1e3:.1f} ms"


def p99(times):
    return quantiles(times, n=100, method="inclusive")[98]


def _ratio(small, large, name):
    return median(large[name]) / median(small[name])


def detail(small, large):
    print("| Interaction | Large median | p99 | Small median | p99 | Reply grows | Title |")
    for name in sorted(large.times, key=lambda name: -median(large.times[name])):
        times = (ms(of(each.times[name])) for each in (large, small) for of in (median, p99))
        grows = f"{_ratio(small.sizes, large.sizes, name):.1f}×"
        print("", name, *times, grows, min(large.titles[name]).strip("# ")[:60], "", sep=" | ")


def against_target(small, large):
    names = large.times.keys() - CHARTS
    samples = f"{min(len(large.times[name]) for name in names)} or more times each"
    for size, table, limit in (("small", small, ORDINARY), ("large", large, AT_THE_LIMITS)):
        slowest = {name: p99(table.times[name]) for name in names}
        ranked = sorted(names, key=slowest.get, reverse=True)
        within = sum(each < limit for each in slowest.values())
        label = f"Interactions with a p99 under {ms(limit)} on the {size} server, apart from charts"
        yield label, f"{within} of {len(names)}", samples, "", "all", within == len(names)
        for name in (*ranked[: len(names) - within + 3], *sorted(CHARTS)):
            times = table.times[name]
            yield f"On it, `{name}`", ms(p99(times)), f"median {ms(median(times))}", "", "", None


def by_size(small, large):
    def slower(name):
        return _ratio(small.times, large.times, name)

    everything = set(large.times)
    grown = {name for name in everything if _ratio(small.sizes, large.sizes, name) >= GROWN}
    for label, names in (
        (f"all {len(everything)}", everything),
        (f"the {len(grown)} whose replies grow by half or more", grown),
        (f"the other {len(everything - grown)}", everything - grown),
    ):
        name = max(names, key=slower)
        cells = ms(median(large.times[name])), f"small server {ms(median(small.times[name]))}"
        twice = f"{sum(slower(each) > 2 for each in names)} take over twice as long"
        measure = f"Median most slowed by size, of {label}: `{name}`"
        yield measure, *cells, f"{slower(name):.1f}×; {twice}", "", None


def apart(small, large):
    for name, (seconds, *_) in sorted(large.times.items()):
        beside = "".join(f"small server {each:.2f} s" for each in small.times[name][:1])
        yield f"A file or simulation, once: `{name}`", f"{seconds:.2f} s", beside, "", "", None
