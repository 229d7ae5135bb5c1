// Package sensitivity holds the studies that change one of the method's choices, and keep the rest as in the paper.
package sensitivity
