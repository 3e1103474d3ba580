package prose

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func isHTML(source string) bool {
	return regexp.MustCompile(`(?i)<(html|body)[\s>]|^\s*<(!doctype|div|p|h[1-6]|section|article)[\s>]`).MatchString(source)
}

// htmlToMarkdown returns the text of a page, with its formulas as TeX between dollar signs.
func htmlToMarkdown(source string) string {
	page, err := html.Parse(strings.NewReader(source))
	if err != nil { // it is nested too deeply
		return ""
	}
	return markdownOf(page, false)
}

// markdownOf converts a node. Line breaks in its text are kept only if it is preformatted.
func markdownOf(n *html.Node, preformatted bool) string {
	inside := func() string {
		var text strings.Builder
		for child := range n.ChildNodes() {
			text.WriteString(markdownOf(child, preformatted || n.Data == "pre"))
		}
		return text.String()
	}
	switch {
	case n.Type == html.TextNode && preformatted:
		return n.Data
	case n.Type == html.TextNode:
		return collapseSpaces(n.Data)
	case n.Type == html.DocumentNode:
		return inside()
	case n.Type != html.ElementNode:
		return ""
	case n.Data == "script" && strings.HasPrefix(attribute(n, "type"), "math/tex"), n.Data == "math":
		return asTeX(texOf(n))
	case isLeftOut(n):
		return ""
	case n.Data == "var" || hasClass(n, "tex-span"):
		return asTeX(inside())
	case hasClass(n, "section-title"):
		return "\n\n# " + strings.TrimSpace(inside()) + "\n\n"
	case hasClass(n, "tex-font-style-tt"):
		return "`" + inside() + "`"
	}
	switch n.Data {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "\n\n# " + strings.TrimSpace(inside()) + "\n\n"
	case "p", "div", "ul", "ol", "table", "section", "article", "br":
		return "\n\n" + inside() + "\n\n"
	case "li":
		return "\n- " + strings.TrimSpace(inside()) + "\n"
	case "tr":
		return "\n| " + inside()
	case "td", "th":
		return strings.Join(strings.Fields(inside()), " ") + " | "
	case "pre":
		return "\n\n```\n" + inside() + "\n```\n\n"
	case "code", "tt", "kbd", "samp":
		if !preformatted {
			return "`" + inside() + "`"
		}
	case "sup":
		return "^{" + inside() + "}"
	case "sub":
		return "_{" + inside() + "}"
	}
	return inside()
}

// collapseSpaces turns each run of white space into one space, as a browser does.
func collapseSpaces(text string) string {
	collapsed := strings.Join(strings.Fields("."+text+"."), " ") // the dots keep the spaces at the ends
	return collapsed[1 : len(collapsed)-1]
}

// isLeftOut reports whether an element is no part of the English statement, or draws a formula whose source is beside it.
func isLeftOut(n *html.Node) bool {
	tags := []string{"head", "script", "style", "nav", "footer", "aside", "button", "select", "svg", "noscript", "mjx-math"}
	classes := []string{"katex-html", "MathJax", "MathJax_Preview", "MathJax_CHTML", "MathJax_SVG", "MathJax_Display", "lang-ja"}
	return slices.Contains(tags, n.Data) || slices.ContainsFunc(classes, func(class string) bool { return hasClass(n, class) })
}

// asTeX puts a formula between dollar signs, once, although its parts may have them already.
func asTeX(formula string) string { return "$" + strings.ReplaceAll(formula, "$", "") + "$" }

// texOf converts MathML, or takes the TeX that it was made from if that is there.
func texOf(n *html.Node) string {
	if n.Type == html.TextNode {
		return strings.TrimSpace(n.Data)
	}
	var parts []string
	for child := range n.ChildNodes() {
		part := texOf(child)
		if child.Data == "annotation" {
			return part
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	switch {
	case n.Data == "msub" && len(parts) == 2:
		return parts[0] + "_{" + parts[1] + "}"
	case n.Data == "msup" && len(parts) == 2:
		return parts[0] + "^{" + parts[1] + "}"
	case n.Data == "mfrac" && len(parts) == 2:
		return `\frac{` + parts[0] + "}{" + parts[1] + "}"
	}
	return strings.Join(parts, "")
}

func attribute(n *html.Node, key string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

func hasClass(n *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(n, "class")), class)
}
