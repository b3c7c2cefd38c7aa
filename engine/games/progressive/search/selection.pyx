"""Decides where a search spends its next nodes.

Each visit goes down the tree to one position, and there looks for a mate or for more series, with a wider beam than the
last time. A series gets more visits the better it scores, so most are dismissed cheaply while the favourite meets ever
harder attempts to refute it. Where all series are listed, all work goes deeper: so short series and forced replies
cost no depth. Threads share the tree, and each takes the next piece of work that no other is doing.
"""

from libc.limits cimport INT_MIN
from libc.string cimport memset

from heterodox.engine.basics cimport MAX_EVALUATION, PROVED, u64
from heterodox.engine.games.progressive.search.expansion cimport Expander, enter_line
from heterodox.engine.games.progressive.search.killers cimport remember_killer
from heterodox.engine.games.progressive.search.tree cimport (
    MATES, NO_NODE, REPLIES, ROOT, SERIES, STEPS_PER_DOUBLING, TASKS, Node, SeriesTree, line_of, logarithm
)
from heterodox.engine.kernel cimport unmake
from heterodox.engine.search.beam cimport MAX_ENDINGS, MAX_WIDTH
from heterodox.engine.search.searcher cimport Searcher, count_node, variety_bonus

cdef enum:
    NO_TASK = -1
    OWN_TASKS = 1 << MATES | 1 << SERIES
    WIDEST_MATE = 1 << 26
    INNER_KEEP = 2  # series kept for each unit of a beam's width
    NARROWEST_GHOST_BEAM = 16
    NODES_PER_GHOST_WIDTH = 32  # for trying each ghost
    WIDTH_PER_GHOST = 8
    MOST_GHOSTS = 8
    PERCENT = 100
    RUNGS = 64  # one for each doubling of work
    LEAD_DISCOUNT = 8  # a score above the leader's counts this much less than one below, since it is less tried


cdef class Selector:
    def __init__(self, Expander expander, dict settings):
        self.kernel, self.tree, self.expander = expander.kernel, expander.tree, expander
        self.settings = settings
        self.tree.root_trust, self.tree.trust = settings["root_trust"], settings["trust"]
        self.tree.doubt, expander.margin = settings["doubt"], settings["margin"]

    cdef void plant(self, Searcher searcher) noexcept nogil:
        """Begin a tree with the series that look best with no thought of the reply. No limit cuts this short."""
        self.tree.clear()
        cdef Node* root = self.tree.nodes + ROOT
        root.guess = -MAX_EVALUATION
        set_widths(self, root)
        self.expander.find_series(searcher, ROOT, 0, 1, self.settings.root_keep)
        root.work[SERIES] = searcher.nodes
        self.tree.back_up(ROOT)

    cdef bint visit(self, Searcher searcher, int index, int height) noexcept nogil:
        """Do one piece of work at the kernel's position, which is this node's, or beyond it. False if none is left."""
        cdef Node* node = self.tree.nodes + index
        cdef u64 first_node = searcher.nodes
        cdef int task = next_task(self, node, has_open_child(self.tree, index)) if node.opened else SERIES
        count_node(searcher)
        if task == NO_TASK and waits_for_others(self.tree, index):
            node.blocked = True
            return True
        if task == NO_TASK:
            node.closed = True
        else:
            do_task(self, searcher, index, height, task)
            node.work[task] += searcher.nodes - first_node
        node.blocked = False
        self.tree.back_up(index)
        if node.best and node.beam_width != self.settings.first_beam * self.settings.widening and node.score < PROVED:
            remember_killer(
                self.expander.favourites + height, line_of(self.tree, node.best), self.tree.nodes[node.best].length
            )
        return task != NO_TASK


cdef inline void do_task(Selector self, Searcher searcher, int index, int height, int task) noexcept nogil:
    cdef Node* node = self.tree.nodes + index
    if task == REPLIES:
        visit_child(self, searcher, most_promising(self, searcher, index), height)
        return
    cdef int claimed = 1 << task if node.opened else <int>OWN_TASKS
    node.busy |= claimed
    if not node.opened:
        open_node(self, searcher, index, height)
    elif task == MATES:
        look_for_mate(self, searcher, index, height)
    else:
        widen(self, searcher, index, height)
    node.busy &= ~claimed


cdef inline void set_widths(Selector self, Node* node) noexcept nogil:
    node.opened, node.mate_width, node.beam_width = True, self.settings.first_mate, self.settings.first_beam


cdef void find_prices(Selector self, int parent, int* prices) noexcept nogil:
    """For each rung, the cost of lifting one more child from it than so far: a logarithm, in a score's units."""
    cdef int rung, top = 0, above = 0, child = self.tree.nodes[parent].child
    cdef int counts[RUNGS]
    memset(counts, 0, sizeof(counts))
    while child:
        rung = self.tree.nodes[child].effort // STEPS_PER_DOUBLING
        counts[rung] += 1
        top = max(top, rung)
        child = self.tree.nodes[child].sibling
    for rung in range(top, -1, -1):
        prices[rung] = self.settings.exploration * (logarithm(above + 1) + rung * self.settings.spread)
        prices[rung] //= STEPS_PER_DOUBLING
        above += counts[rung]


cdef int most_promising(Selector self, Searcher searcher, int parent) noexcept nogil:
    """The open child to visit next, by successive halving.

    Scores fall as work finds better replies, so children compete only with those on the same rung, which have had about
    as much work. The rungs share the work, so about half of the children on each go on to the next.
    """
    cdef int prices[RUNGS]
    cdef int score, promise, most = INT_MIN, chosen = NO_NODE, child = self.tree.nodes[parent].child
    cdef int leader = -self.tree.nodes[self.tree.nodes[parent].best].score
    cdef const Node* node
    if parent == ROOT:
        leader = min(leader, self.tree.ceiling)
    find_prices(self, parent, prices)
    while child:
        node = self.tree.nodes + child
        if is_open(node):
            score = -node.score - leader
            if parent == ROOT and searcher.noise:
                score += variety_bonus(searcher, node.key)
            promise = min(score * LEAD_DISCOUNT, score) - prices[node.effort // STEPS_PER_DOUBLING] * LEAD_DISCOUNT
            if promise >= most:
                chosen, most = child, promise
        child = node.sibling
    return chosen


cdef inline bint is_open(const Node* node) noexcept nogil:
    return not (node.closed or node.blocked)


cdef bint waits_for_others(SeriesTree tree, int index) noexcept nogil:
    cdef int child = tree.nodes[index].child
    while child and (tree.nodes[child].closed or not tree.nodes[child].blocked):
        child = tree.nodes[child].sibling
    return child != NO_NODE or tree.nodes[index].busy


cdef inline bint has_open_child(SeriesTree tree, int parent) noexcept nogil:
    cdef int child = tree.nodes[parent].child
    while child and not is_open(tree.nodes + child):
        child = tree.nodes[child].sibling
    return child != NO_NODE


cdef int next_task(Selector self, const Node* node, bint may_go_deeper) noexcept nogil:
    """The one that is furthest behind its share."""
    cdef bint is_root = node == self.tree.nodes + ROOT
    cdef int shares[TASKS]
    cdef bint possible[TASKS]
    cdef int task, chosen = NO_TASK
    shares[MATES] = self.settings.root_mate_share if is_root else self.settings.mate_share
    shares[SERIES] = self.settings.root_beam_share if is_root else self.settings.beam_share
    shares[REPLIES] = PERCENT - shares[MATES] - shares[SERIES]
    possible[MATES] = node.mate_width > 0 and not node.listed
    possible[SERIES] = node.beam_width > 0 and not node.listed
    possible[REPLIES] = may_go_deeper
    for task in range(TASKS):
        if not possible[task] or node.busy >> task & 1:
            continue
        if chosen == NO_TASK or node.work[task] * shares[chosen] < node.work[chosen] * shares[task]:
            chosen = task
    return chosen


cdef void visit_child(Selector self, Searcher searcher, int child, int height) noexcept nogil:
    enter_line(self.kernel, line_of(self.tree, child), self.tree.nodes[child].length)
    self.visit(searcher, child, height + 1)
    unmake(self.kernel)


cdef void open_node(Selector self, Searcher searcher, int index, int height) noexcept nogil:
    """Killers come first, since they refute most series for next to nothing."""
    cdef Node* node = self.tree.nodes + index
    set_widths(self, node)
    self.expander.try_killers(searcher, index, height)
    self.tree.back_up(index)
    if not (node.closed or searcher.aborted):
        widen(self, searcher, index, height)


cdef void look_for_mate(Selector self, Searcher searcher, int index, int height) noexcept nogil:
    cdef Node* node = self.tree.nodes + index
    cdef int width = node.mate_width
    node.mate_width = min(width * self.settings.widening, <int>WIDEST_MATE)
    if self.expander.find_mate(searcher, index, height, width):
        node.mate_width = 0


cdef void widen(Selector self, Searcher searcher, int index, int height) noexcept nogil:
    cdef Node* node = self.tree.nodes + index
    cdef int width = node.beam_width, keep = width * (self.settings.root_keep if index == ROOT else INNER_KEEP)
    cdef bint last_chance = node.nearly_listed  # a wider beam would meet nothing new
    self.expander.find_series(searcher, index, height, width, MAX_ENDINGS if last_chance else keep)
    node.beam_width = 0 if last_chance or width >= MAX_WIDTH else width * self.settings.widening
    if node.nearly_listed and node.beam_width:
        node.beam_width = width
    width = width * self.settings.ghost_share // PERCENT
    if width >= NARROWEST_GHOST_BEAM and not (node.listed or searcher.aborted):
        try_ghosts(self, searcher, index, height, width)


cdef void try_ghosts(Selector self, Searcher searcher, int index, int height, int width) noexcept nogil:
    """A ghost often gives up material for a mate that the network can't see, so each is searched whatever it scores."""
    cdef int child, first = self.tree.count
    cdef u64 last_node
    self.expander.find_ghosts(searcher, index, height, width, min(width // WIDTH_PER_GHOST, <int>MOST_GHOSTS))
    for child in range(first, self.tree.count):
        if self.tree.nodes[child].parent != index:
            continue
        last_node = searcher.nodes + <u64>width * NODES_PER_GHOST_WIDTH
        while searcher.nodes < last_node and is_open(self.tree.nodes + child) and not searcher.aborted:
            visit_child(self, searcher, child, height)
        if self.tree.nodes[child].score < -PROVED:
            return
