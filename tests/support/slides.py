"""Look at the slide that a browser is showing."""

SCREEN = {"width": 1280, "height": 720}
SMALLEST_TEXT = 18  # pixels
MOST_WORDS = 60  # of prose, which leaves out tables, code, formulas and captions
MOST_LINES = 14  # of code

# What the class sees: the words, the pictures, and the dots of a demonstration.
VIEW = """() => {
    const slide = Reveal.getCurrentSlide();
    const seen = selector => [...slide.querySelectorAll(selector)]
        .filter(node => node.checkVisibility({visibilityProperty: true}));
    return JSON.stringify([
        seen('h1, h2, .body > *').map(node => node.innerText),
        seen('img').map(image => image.src.slice(-200)),
        seen('.tour .visible').length,
    ]);
}"""

PLACE = """() => {
    const shown = Reveal.getCurrentSlide().querySelectorAll('.fragment.visible');
    return [Reveal.getIndices().h, shown.length];
}"""

ALL_PLACES = """() => Reveal.getSlides().flatMap((slide, index) => Array.from(
    {length: slide.querySelectorAll('.fragment').length + 1},
    (_, shown) => [index, shown]))"""

FAULTS = r"""([smallest, mostWords, mostLines]) => {
    const slide = Reveal.getCurrentSlide();
    const body = slide.querySelector('.body');
    const faults = new Set();
    const all = selector => [...slide.querySelectorAll(selector)]
        .filter(node => !node.closest('aside, mjx-assistive-mml'))
        .filter(node => node.checkVisibility());
    const hasText = node => node.matches('mjx-c, select') || [...node.childNodes]
        .some(child => child.nodeType === Node.TEXT_NODE && child.data.trim());

    const top = body.getBoundingClientRect().top - 1;
    for (const node of all('*')) {
        const size = parseFloat(getComputedStyle(node).fontSize);
        if (hasText(node) && size < smallest) faults.add(`text of ${size} px`);
    }
    for (const node of all('.body *')) {
        if (node.closest('mjx-stretchy-h, mjx-stretchy-v')) continue;  // self-clipped
        const box = node.getBoundingClientRect();
        if (!box.width || !box.height) continue;
        if (box.top < top - 12 || box.bottom > 700) faults.add('too tall');
        if (box.left < 0 || box.right > 1260) faults.add('too wide');
    }
    for (const lines of all('pre')) {
        if (lines.scrollWidth > lines.clientWidth) faults.add('too wide');
    }
    for (const image of all('img')) {
        const {width, height} = image.getBoundingClientRect();
        if (width < image.naturalWidth || height < image.naturalHeight - 0.5) {
            faults.add('a shrunken figure');
        }
    }

    const prose = all('.is-paragraph, .is-list, .is-answer').map(node => {
        const copy = node.cloneNode(true);
        copy.querySelectorAll('.math').forEach(formula => formula.replaceWith('x'));
        return copy.textContent;
    });
    const words = prose.join(' ').match(/\S+/g)?.length ?? 0;
    if (words > mostWords) faults.add(`${words} words`);
    const code = all('.is-code').map(node => node.textContent).join('\n');
    const lines = code.match(/^.*\S.*$/gm)?.length ?? 0;
    if (lines > mostLines) faults.add(`${lines} lines of code`);
    if (body.style.zoom) faults.add('shrunk to fit');
    if (!body.children.length) faults.add('nothing but a heading');
    return [...faults];
}"""


def wait_for_deck(page):
    page.set_viewport_size(SCREEN)
    page.wait_for_function("window.Reveal?.isReady() && Reveal.getScale() === 1")
    page.evaluate("async () => { await document.fonts.ready }")


def slide_faults(page):
    """What keeps the slide from being read at the back of a room."""
    return page.evaluate(FAULTS, [SMALLEST_TEXT, MOST_WORDS, MOST_LINES])
