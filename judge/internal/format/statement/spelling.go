package statement

type speller struct{}

func newSpeller() speller                { return speller{} }
func (speller) plain(text string) string { return text }
