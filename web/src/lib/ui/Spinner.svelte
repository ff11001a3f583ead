<span aria-hidden="true"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 13px;
    height: 13px;
    border: 1.5px solid color-mix(in srgb, currentColor 25%, transparent);
    border-top-color: currentColor;
    border-radius: 50%;
    animation: spin 0.7s linear infinite;
  }
</style>
